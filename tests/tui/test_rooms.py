"""What the live view's parts import."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp


def test_the_app_its_screens_and_their_users_import_in_no_circle_not_even_for_types():
    graph = grimp.build_graph("tuisig", exclude_type_checking_imports=False, cache_dir=None)
    drawn_by_models = ("tuisig.tui.panels", "tuisig.tui.view", "tuisig.tui.drawing")
    modules = {name for name in graph.find_descendants("tuisig.tui") if not name.startswith(drawn_by_models)}
    imports = {name: graph.find_modules_directly_imported_by(name) & modules for name in modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("tuisig.tui.app") < order.index("tuisig.tui.screens.run")


def test_no_preset_needs_numba_before_its_first_paint():
    code = """
import sys
from tuisig.commands import live
from tuisig.experiment.presets import preset_paths
for path in preset_paths().values():
    live.RunScreen(live.Watch.opening(live.open_experiment(str(path), {}, False)))
    assert "numba" not in sys.modules, path
"""
    subprocess.run([sys.executable, "-c", code], check=True)
