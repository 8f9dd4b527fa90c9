"""Which keys the main screen's footer offers, so that it is true of the moment."""

from functools import cache

from tuisig.experiment.presets import following_preset
from tuisig.tui.engine.frame import Frame
from tuisig.tui.widgets.actions import RUN_ACTIONS, Action

_BY_KEY = {action.shown: action for action in RUN_ACTIONS}
_SPACE_DOES = {"paused": "go on", "ready": "start", "seeking": "stop here"}


def _ranked(titles: dict[str, str]) -> list[Action]:
    """Keys with titles of the moment, most useful first. Help and quit come last, and always fit."""
    offered = [
        _BY_KEY[key]._replace(title=title, in_footer=rank, hint=None)
        for rank, (key, title) in enumerate(titles.items(), 3)
    ]
    return [*offered, _BY_KEY["?"], _BY_KEY["q"]]


@cache
def footer_actions(state: str, has_cases: bool, shows_knobs: bool) -> list[Action]:
    if state == "error":
        return _ranked({"r": "try again", "e": "edit", "p": "presets"})
    actions = _BY_KEY | {"space": _BY_KEY["space"]._replace(title=_SPACE_DOES.get(state, "pause"))}
    if not has_cases:
        del actions["c"]
    if shows_knobs:  # which have their own keys beside them
        del actions["]"]
    return list(actions.values())


def next_steps(frame: Frame) -> list[Action]:
    """What to try once a run has ended."""
    watch, experiment, titles = frame.watch, frame.watch.origin.experiment, {}
    if not frame.snapshot.converged and frame.view.is_cut_short(frame):
        titles["m"] = "carry on"
    if watch.edits:
        titles["v"] = "compare with no edit"
    if len(experiment.cases) > 1:
        titles["c"] = "next case"
    elif preset := following_preset(experiment.name):
        titles["x"] = f'"{preset.title}"'
    titles |= {"n": "new run", "m": "carry on", "a": "all runs", "p": "presets", "e": "edit", "<": "rewind"}
    return _ranked(titles | {"r": "restart", "s": "save"})
