"""The last steps, in words."""

from tuisig.core.words import NO_WORD
from tuisig.models.elg.snapshot import Lesson
from tuisig.models.signaling.snapshot import Play
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.engine.frame import Frame
from tuisig.tui.panels.base import Panel, agent_name, write_word

MOST_NAMED_TEACHERS = 4


class LogPanel(Panel):
    def labels(self, frame: Frame) -> tuple[str, str]:
        steps = [step for step, _ in frame.events[-2:]]
        return "a sample" * (len(steps) == 2 and steps[1] - steps[0] > 1), ""

    def paint(self, canvas: Canvas, frame: Frame) -> None:
        events = frame.events[-canvas.height :]
        digits = len(f"{frame.snapshot.step:,}")
        for y, (step, event) in enumerate(events):
            ink = canvas.look.text if y == len(events) - 1 else canvas.look.dim
            canvas.right(digits, y, f"{step:,}", canvas.look.dim)
            if isinstance(event, Play):
                _write_play(canvas, frame, digits + 2, y, event, ink)
            else:
                _write_lesson(canvas, frame, digits + 2, y, event, ink)


class PlaysPanel(LogPanel):
    """One line is one play. A sender sees a state of the world and says a word. The receiver hears only the word,
    and acts. The play succeeds (✓) if his action matches the state, and then both add balls for what they did.

    Up to 50 plays a second, every play is shown. Pause, and step with . and , to follow each.
    """

    NAME = "Plays"


class LessonsPanel(LogPanel):
    """One line is one lesson. A random student is taught by teachers who are chosen for their fitness, and replaces
    its associations with a sample of theirs. When whole generations are replaced, the line shows the last student.

    Up to 50 lessons a second, every lesson is shown. Pause, and step with . and , to follow each.
    """

    NAME = "Lessons"


def _write_play(canvas: Canvas, frame: Frame, x: int, y: int, play: Play, ink: int) -> None:
    look, won, is_roomy = canvas.look, play.state == play.action, canvas.width - x >= 62
    is_pair = frame.snapshot.parameters.network == "pair"
    sender, receiver = ("she", "he") if is_pair else (agent_name(frame, play.sender), agent_name(frame, play.receiver))
    x = canvas.text(x, y, "✓ " if won else "✗ ", (look.good if won else look.bad) + BOLD)
    verb = "invents" if play.invented else "says"
    x = canvas.text(
        x,
        y,
        f"{sender} sees {play.state + 1}, {verb} " if canvas.width - x >= 40 else f"{sender}: {play.state + 1} ",
        ink,
    )
    x = canvas.text(x, y, "a word", ink) if play.said == NO_WORD else write_word(canvas, frame, x, y, play.said)
    x = canvas.text(x, y, f" → {receiver} ", ink)
    if play.heard != play.said:
        x = write_word(canvas, frame, canvas.text(x, y, "hears " * is_roomy, ink), y, play.heard) + 1
    verb = ("picks " if play.known else "guesses ") * (canvas.width - x >= 10)
    x = canvas.text(x, y, f"{verb}{play.action + 1}", ink)
    if is_roomy and not play.known:
        kept = "both keep the new word" if play.invented else f"{receiver} adopts the word"
        canvas.text(
            x + 2, y, kept if won else "the word is dropped" if play.invented else "it was new to him", look.dim
        )


def _write_lesson(canvas: Canvas, frame: Frame, x: int, y: int, lesson: Lesson, ink: int) -> None:
    start, names = x, [agent_name(frame, teacher) for teacher in lesson.teachers[:MOST_NAMED_TEACHERS]]
    teachers = ", ".join(names) + "…" * (len(lesson.teachers) > len(names))
    x = canvas.text(
        x, y, f"{teachers} {'teaches' if len(names) == 1 else 'teach'} {agent_name(frame, lesson.student)}", ink
    )
    canvas.text(
        max(x + 2, start + 12 + 2 * len(str(frame.snapshot.parameters.agents))),
        y,
        "changed" if lesson.changed else "no change",
        canvas.look.warm if lesson.changed else canvas.look.dim,
    )
