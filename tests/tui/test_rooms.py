"""The live view's parts import one way."""

from graphlib import TopologicalSorter

import grimp


def test_the_app_its_screens_and_their_users_import_in_no_circle_not_even_for_types():
    graph = grimp.build_graph("tuisig", exclude_type_checking_imports=False, cache_dir=None)
    drawn_by_models = ("tuisig.tui.panels", "tuisig.tui.view", "tuisig.tui.drawing")
    modules = {name for name in graph.find_descendants("tuisig.tui") if not name.startswith(drawn_by_models)}
    imports = {name: graph.find_modules_directly_imported_by(name) & modules for name in modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("tuisig.tui.app") < order.index("tuisig.tui.screens.run")
