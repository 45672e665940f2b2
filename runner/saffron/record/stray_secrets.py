"""A page can show a secret that only other scenarios name, such as the signed-in user. No recording may keep it."""

from saffron.values.parameterize import mask_hints
from saffron.values.secrets import Masker
from saffron_schema.actions import Action
from saffron_schema.target import Target


def without_stray_secrets(action: Action, masker: Masker) -> Action:
    targets = {name: value for name, value in action.__dict__.items() if isinstance(value, Target)}
    return action.replace(**{name: mask_hints(target, masker) for name, target in targets.items()})
