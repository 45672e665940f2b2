"""One action from its JSON. A target may be written without a `kind`, as version 1 of the recording allowed."""

from saffron_schema import migrate
from saffron_schema.actions import action_from_json


def read_action(stored):
    return action_from_json(migrate.action(stored))


def migrated(stored):
    """As it is written today."""
    return read_action(stored).to_json()
