"""No module imports itself by way of others. Imports in functions and under TYPE_CHECKING count too."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_there_is_no_import_cycle():
    graph = grimp.build_graph("saffron", "saffron_lsp", "saffron_schema", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "saffron.run.options" in imports["saffron.run.runner"]
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail("import cycle: " + " imports ".join(reversed(error.args[1])))
