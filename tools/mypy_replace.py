"""A mypy plugin that gives `Model.replace` the fields of its model as keyword arguments."""

from collections.abc import Callable

from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, CallExpr, Var
from mypy.plugin import MethodSigContext, Plugin
from mypy.types import CallableType, Instance

_MODEL = "saffron_schema.base.Model"


class ReplacePlugin(Plugin):
    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], CallableType] | None:
        return _with_fields if fullname.startswith("saffron") and fullname.endswith(".replace") else None


def _with_fields(context: MethodSigContext) -> CallableType:
    model = context.type
    if not isinstance(model, Instance) or not model.type.has_base(_MODEL) or model.type.fullname == _MODEL:
        return context.default_signature
    if isinstance(context.context, CallExpr) and ARG_STAR2 in context.context.arg_kinds:
        return context.default_signature  # such names are only known when it runs, and are checked then
    fields = {
        name: symbol.node.type
        for base in reversed(model.type.mro)
        if base.has_base(_MODEL)
        for name, symbol in base.names.items()
        if isinstance(symbol.node, Var) and symbol.node.type and not symbol.plugin_generated and name != "model_config"
    }
    return context.default_signature.copy_modified(
        arg_names=list(fields), arg_types=list(fields.values()), arg_kinds=[ARG_NAMED_OPT] * len(fields)
    )


def plugin(version: str) -> type[Plugin]:
    return ReplacePlugin
