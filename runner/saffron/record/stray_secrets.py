"""A page can show a secret that only other scenarios name, such as the signed-in user. No recording may keep it."""

from saffron.values.factor import mask_hints
from saffron.values.secrets import Masker
from saffron_schema.actions import Action
from saffron_schema.target import Target


def without_stray_secrets(action: Action, masker: Masker) -> Action:
    targets = {name: value for name, value in action.__dict__.items() if isinstance(value, Target)}
    return action.replace(**{name: _cleaned(mask_hints(target, masker), masker) for name, target in targets.items()})


def _cleaned(target: Target, masker: Masker) -> Target:
    """This scenario could not resolve the secret's token, so a fallback that holds it is dropped."""
    kept = [one for one in target.fallbacks or () if masker.mask_json(one.to_json()) == one.to_json()]
    return target.replace(fallbacks=kept or None)
