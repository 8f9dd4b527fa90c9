"""Says in plain words what is going on, and in the end what emerged."""

from tuisig.core.values import brief, plain
from tuisig.tui.engine.frame import Frame


def narrate(frame: Frame) -> str:
    view, snapshot, p = frame.view, frame.snapshot, frame.snapshot.parameters
    if not snapshot.finished:
        return f"{_last_change(frame) or view.setting(frame)} {view.progress(frame)}".lstrip()
    if snapshot.converged:
        why = view.stops.get(p.stop, f"{p.stop} holds")
    else:
        why = "max_steps came too soon" if view.is_cut_short(frame) else "the run has reached max_steps"
    return f"Stopped at {p.step_name} {snapshot.step:,}: {why}. {view.outcome(frame)}"


def _last_change(frame: Frame) -> str:
    p = frame.watch.case.parameters
    past = sorted((change for change in p.changes if change.at <= frame.snapshot.step), key=lambda change: change.at)
    if not past:
        return ""
    values = " and ".join(f"{key} is {brief(plain(value))}" for key, value in past[-1].set.items())
    return f"▲ Since {p.step_name} {past[-1].at:,}, {values}."
