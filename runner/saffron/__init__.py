"""Plain Gherkin browser tests. These names are for a project's own steps/*.py; the modules are internal."""

from saffron.api import World, after, before, step

__all__ = ["World", "after", "before", "step"]
__version__ = "0.2.0"
