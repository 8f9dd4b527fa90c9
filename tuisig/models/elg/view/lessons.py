"""The last lessons, in words."""

from tuisig.models.elg.snapshot import Lesson
from tuisig.tui.drawing.canvas import Canvas
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.log import LogPanel
from tuisig.tui.panels.stripes import agent_name

MOST_NAMED_TEACHERS = 4


class LessonsPanel(LogPanel):
    """One line is one lesson. A random student is taught by teachers who are chosen for their fitness, and replaces
    its associations with a sample of theirs. When whole generations are replaced, the line shows the last student.

    Up to 50 lessons a second, every lesson is shown. Pause, and step with . and , to follow each.
    """

    NAME = "Lessons"

    def write(self, canvas: Canvas, frame: PopulationFrame, x: int, y: int, lesson: Lesson, ink: int) -> None:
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
