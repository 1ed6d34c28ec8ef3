from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_by_any_detour():
    """Imports inside functions and those for type checking count too."""
    graph = grimp.build_graph("phasescout", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("phasescout.study.study") < order.index("phasescout.api.study")
