"""Identifiers for what people have named freely: columns, captures, sessions, data, scenarios and tags."""

import keyword
import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from saffron.eject import code as c
from saffron.eject import support

FIXTURES = ("page", "session", "api", "after_test")
_JAVASCRIPT = """arguments await case catch const debugger default delete do enum eval export extends false function
implements instanceof interface let new null package private protected public static super switch this throw true
typeof undefined var void"""
# A parameter would take the place of a pytest fixture with its name.
_PYTEST = """base_url browser browser_channel browser_context_args browser_name browser_type browser_type_launch_args
connect_options context delete_output_dir device each_test launch_browser new_context output_path playwright
pytestconfig request running_app signed_in watched_context"""
_OURS = "download example expect int pytest response since test"


def words_of(text: str) -> str:
    """ASCII snake case. It may be empty."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", re.sub("['’]", "", text))
    letters = "".join(one for one in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(one))
    return "_".join(re.findall("[a-z0-9]+", letters.lower()))[:80].rstrip("_")


def camel(name: str) -> str:
    return name if name.isupper() else re.sub(r"_(.)", lambda found: found[1].upper(), name)


def fixtures_of(test: c.Test) -> list[str]:
    used = c.names_in(*test.statements) - set(c.assigned_in(*test.opening))
    return [name for name in FIXTURES if name in used]


class Names:
    """Hands out names that differ from each other in snake case and in camel case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(camel, taken))

    @classmethod
    def for_variables(cls) -> "Names":
        reserved = f"{_JAVASCRIPT} {_PYTEST} {_OURS}".split()
        return cls([*keyword.kwlist, *reserved, *FIXTURES, *support.functions()])

    def variable(self, text: str, noun: str = "value") -> str:
        name = words_of(text) or noun
        name = f"{noun}_{name}" if name[0].isdigit() else name
        return self.free(f"{name}_{noun}" if camel(name) in self._taken else name)

    def free(self, name: str) -> str:
        choices = (name if number == 1 else f"{name}_{number}" for number in count(1))
        chosen = next(one for one in choices if camel(one) not in self._taken)
        self._taken.add(camel(chosen))
        return chosen


def sign_in_functions(module: c.Module) -> dict[str, c.Code]:
    """By session. Each of the module's tests signs in to the session that is its title."""
    names = Names()
    return {test.title: c.Code(names.free(f"sign_in_{words_of(test.title) or 'session'}")) for test in module.tests}
