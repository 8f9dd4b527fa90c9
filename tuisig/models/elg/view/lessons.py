"""The last lessons, in words."""

from typing import NamedTuple

from textual.geometry import Region

from tuisig.analysis.wording import counted, short
from tuisig.core.words import word_name
from tuisig.models.elg.snapshot import ElgSnapshot, Lesson
from tuisig.models.elg.view.matrices import draw_titled
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.phrases import write_phrase
from tuisig.tui.engine.census import PopulationFrame
from tuisig.tui.panels.log import LogPanel
from tuisig.tui.panels.stripes import agent_name

MOST_NAMED_TEACHERS = 4
TEXT_WIDTH = 52  # beside the matrices


class Taught(NamedTuple):
    """A lesson, and the student after it."""

    lesson: Lesson
    language: list[int]
    fitness: float


class LessonsPanel(LogPanel):
    """One line is one lesson, the latest on top. A random student is taught by teachers who are chosen for their
    fitness, and replaces its associations with a sample of theirs. When whole generations are replaced, the line shows
    the last student.

    When the run is paused or slow, the last lesson is told in full: the likeliest words of the first teacher, and of
    the student before and after, with the new ones picked out. With room, it shows the teacher's P that was sampled
    and the student's counts. Step with . and , to follow each lesson.
    """

    NAME = "Lessons"

    def write(self, canvas: Canvas, frame: PopulationFrame, x: int, y: int, taught: Taught, ink: int) -> None:
        who, says = _who_teaches(frame, taught.lesson), " ".join(map(word_name, taught.language))
        result = f"now says {says}" if taught.lesson.changed else "learns nothing new"
        brief = "changed" if taught.lesson.changed else "no change"
        wordings = (
            [f"{who}, who {result}; fitness {short(taught.fitness)}"],
            [f"{who}, who {result}"],
            [f"{who}: {brief}"],
        )
        write_phrase(canvas, x, y, *wordings, ink=ink)

    def explain(self, canvas: Canvas, frame: PopulationFrame, taught: Taught) -> int:
        before, after, lesson = frame.before, frame.snapshot, taught.lesson
        assert isinstance(before, ElgSnapshot) and isinstance(after, ElgSnapshot)
        objects, signals = after.mean_speaking.shape
        matrices_width = 3 * (3 * min(signals, 6) + 3)
        has_matrices = canvas.height >= min(objects, 5) + 2 and canvas.width >= TEXT_WIDTH + matrices_width
        lines = _tell(canvas, frame, lesson, before, after, TEXT_WIDTH - 2 if has_matrices else canvas.width)
        if has_matrices:
            box = Region(TEXT_WIDTH, 0, canvas.width - TEXT_WIDTH, min(canvas.height, objects + 2))
        elif canvas.height >= lines + min(objects, 5) + 3:
            box = Region(0, lines + 1, canvas.width, min(canvas.height - lines - 1, objects + 2))
        else:
            return lines
        _draw_matrices(canvas, box, lesson, before, after)
        return max(lines, box.bottom)


def _who_teaches(frame: PopulationFrame, lesson: Lesson) -> str:
    names = [agent_name(frame, teacher) for teacher in lesson.teachers[:MOST_NAMED_TEACHERS]]
    if len(lesson.teachers) > len(names):
        names[-1] += "…"
    return f"{', '.join(names)} {'teaches' if len(names) == 1 else 'teach'} {agent_name(frame, lesson.student)}"


def _tell(
    canvas: Canvas, frame: PopulationFrame, lesson: Lesson, before: ElgSnapshot, after: ElgSnapshot, width: int
) -> int:
    """Returns the lines that it took."""
    look, teacher, student = canvas.look, lesson.teachers[0], lesson.student
    rows = [
        (f"teacher {agent_name(frame, teacher)}", before, teacher),
        (f"student {agent_name(frame, student)}", before, student),
        ("newcomer" if _is_newcomer(lesson, after) else "afterwards", after, student),
    ]
    top = int(canvas.height > len(rows))
    if top:
        who, rounds = _who_teaches(frame, lesson), counted(int(after.genes["k_learn"][student]), "round")
        write_phrase(canvas, 0, 0, [f"In {rounds} of naming things, {who}."], [f"{who}, in {rounds}."], room=width)
    left = min(max(len(label) for label, _, _ in rows), width // 3) + 1
    pitch = len(word_name(after.mean_speaking.shape[1] - 1)) + 1
    objects = after.languages.shape[1]
    shown = max(min(objects, (width - left - 2) // pitch), 0)
    for y, (label, snapshot, agent) in enumerate(rows, top):
        canvas.text(0, y, label, look.dim, room=left - 1)
        for place, word in enumerate(snapshot.languages[agent, :shown].tolist()):
            is_new = snapshot is after and word != before.languages[student, place]
            canvas.text(left + place * pitch, y, word_name(word), look.warm + BOLD if is_new else look.text)
        x, fitness = left + shown * pitch, short(snapshot.fitness[agent])
        wordings = [[f" fitness {fitness}"], [f" {fitness}"], [""]] if shown == objects else [["…"]]
        x = write_phrase(canvas, x, y, *wordings, ink=look.dim, room=width - x)
    verdict = _verdict(lesson, after)
    write_phrase(canvas, x, y, [f", and {verdict}"], [""], ink=look.dim, room=width - x)
    return top + len(rows)


def _verdict(lesson: Lesson, after: ElgSnapshot) -> str:
    if not after.parameters.all_groups[after.groups[lesson.student]].learns:
        return "it never learns"
    if _is_newcomer(lesson, after):
        return "it has taken the student's place"
    return "its counts are a new sample" if lesson.changed else "its counts are as before"


def _is_newcomer(lesson: Lesson, after: ElgSnapshot) -> bool:
    """Turnover can replace the student at once. A lesson leaves whole numbers, and a newcomer has none."""
    counts = after.association[after.agents.tolist().index(lesson.student)]
    return bool(after.parameters.turnover and lesson.changed and (counts % 1).any())


def _draw_matrices(canvas: Canvas, box: Region, lesson: Lesson, before: ElgSnapshot, after: ElgSnapshot) -> None:
    teacher, student = (after.agents.tolist().index(agent) for agent in (lesson.teachers[0], lesson.student))
    pitch = min((box.width + 1) // 3, 4 * after.mean_speaking.shape[1] + 6)
    for index, (title, matrix) in enumerate(
        {
            "teacher's P": before.speaking[teacher],
            "student's A": before.association[student],
            "A afterwards": after.association[student],
        }.items()
    ):
        draw_titled(canvas, Region(box.x + index * pitch, box.y, pitch - 1, box.height), title, matrix, index > 0)
