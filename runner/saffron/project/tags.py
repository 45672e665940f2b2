"""Tag expressions, such as `@smoke and not @slow`."""

from collections.abc import Callable, Sequence
from functools import cache

from saffron.errors import SaffronError


@cache
def tag_filter(expression: str | None) -> Callable[[Sequence[str]], bool]:
    """A tag may be given without its `@`."""
    if not expression or not expression.strip():
        return lambda tags: True
    from cucumber_tag_expressions import TagExpressionError, parse  # type: ignore[import-untyped]

    try:
        parsed = parse(expression)
    except TagExpressionError as error:
        cause = str(error).splitlines()[0].rpartition("syntax error: ")[2]
        hint = 'Join tags with and, or, not and brackets, as in --filter "@smoke and not @slow".'
        raise SaffronError(f'The tag expression "{expression}" cannot be read: {cause}', hint) from None
    return lambda tags: bool(parsed.evaluate([*tags, *(tag[1:] for tag in tags)]))
