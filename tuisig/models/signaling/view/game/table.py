"""Draws the welcome, and the game as it is played."""

from collections.abc import Iterator

from textual.geometry import Region

from tuisig.models.signaling.parameters import Signaling
from tuisig.models.signaling.view.game.match import Game, Play
from tuisig.models.signaling.view.game.things import Sign, draw_sign, thing, word
from tuisig.tui.drawing.boxes import boxed, within
from tuisig.tui.drawing.canvas import BOLD, Canvas
from tuisig.tui.drawing.prose import write_centred

ARROW = 3  # columns between the boxes of a play
CHOICE_WIDTH, CHOICE_HEIGHT = 16, 6


def draw_welcome(canvas: Canvas, p: Signaling) -> None:
    look = canvas.look
    y = write_centred(canvas, max(0, (canvas.height - 20) // 2), "Can you make yourself understood?", look.warm + BOLD)
    rules = (
        "One player sees a thing and says a word. The other hears only the word, and guesses the thing. "
        f"The words mean nothing yet, and you have {p.max_steps} tries."
    )
    y = write_centred(canvas, y + 1, rules, look.text)
    if canvas.height >= 19:
        _draw_chain(canvas, y + 1, 8, ("one sees", "and says", "one guesses"), _signs(canvas, Play(1, 0, 1)))
        y += 9
    roles = (
        ("1 speak", "You see the thing, and pick the word."),
        ("2 guess", "You hear the word, and pick the thing."),
    )
    for region, (title, text) in zip(_columns(canvas, 2, 28, y + 1, 4, gap=2), roles, strict=True):
        with boxed(canvas, region, title, colour=look.accent) as inside:
            write_centred(inside, 0, text, look.text)
    write_centred(canvas, y + 6, "Press 1 or 2. Your partner is a program that learns.", look.dim)


def draw_play(canvas: Canvas, game: Game, is_revealed: bool) -> None:
    """The play to make, or the one just made with its outcome."""
    look, last = canvas.look, game.plays[-1] if game.plays else None
    choice_height = CHOICE_HEIGHT if canvas.height >= 20 else 3
    height = min(canvas.height - choice_height - 6, 14)
    top = (canvas.height - height - choice_height - 6) // 2
    titles = ("you see", "you say", "partner picks") if game.is_sender else ("partner sees", "you hear", "you pick")
    signs: list[Sign | None]
    if last and is_revealed:
        colour = look.good if last.success else look.bad
        write_centred(canvas, top + 1, "✓ Understood!" if last.success else "✗ Misunderstood", colour + BOLD)
        signs = _signs(canvas, last)
    else:
        colour = None
        shown = (thing if game.is_sender else word)(canvas, game.prompt)
        question = f"What do you say for the {shown.name}?" if game.is_sender else f'What does "{shown.name}" mean?'
        write_centred(canvas, top + 1, f"{question} Press 1 to {game.choices}.", look.warm + BOLD)
        signs = [shown, None, None] if game.is_sender else [None, shown, None]
    _draw_chain(canvas, top + 2, height, titles, signs, colour)

    y = top + 2 + height
    chosen = (last.message if game.is_sender else last.action) if last and is_revealed else None
    for index, region in enumerate(_columns(canvas, game.choices, CHOICE_WIDTH, y, choice_height, gap=1)):
        sign = (word if game.is_sender else thing)(canvas, index)
        border = look.accent if not is_revealed else colour if index == chosen else None
        title = f"{index + 1} {sign.name}" if region.width == CHOICE_WIDTH else str(index + 1)
        with boxed(canvas, region, title, colour=border) as inside:
            draw_sign(inside, sign)
    y += choice_height + 1
    write_centred(canvas, y, _recall(canvas, last) if last else "Nobody knows yet. Just try one.", look.dim)
    _draw_marks(canvas, y + 1, game)


def _signs(canvas: Canvas, play: Play) -> list[Sign | None]:
    return [thing(canvas, play.state), word(canvas, play.message), thing(canvas, play.action)]


def _recall(canvas: Canvas, play: Play) -> str:
    seen, said, guessed = thing(canvas, play.state), word(canvas, play.message), thing(canvas, play.action)
    return f'Last time: {seen.name} seen, "{said.name}" said, {guessed.name} guessed.'


def _columns(canvas: Canvas, count: int, widest: int, y: int, height: int, gap: int) -> Iterator[Region]:
    """Boxes in a row, in the middle."""
    pitch = min(widest + gap, (canvas.width + gap) // count)
    left = (canvas.width + gap - count * pitch) // 2
    for index in range(count):
        yield Region(left + index * pitch, y, pitch - gap, height)


def _draw_chain(
    canvas: Canvas, y: int, height: int, titles: tuple[str, ...], signs: list[Sign | None], colour: int | None = None
) -> None:
    """State, message and action, with a question mark for what is not known."""
    regions = _columns(canvas, len(signs), max(22, 2 * height + 4), y, height, gap=ARROW)
    for index, (region, title, sign) in enumerate(zip(regions, titles, signs, strict=True)):
        with boxed(canvas, region, title, sign.name if sign and sign.pixels else "", colour) as inside:
            if sign:
                draw_sign(inside, sign)
            else:
                write_centred(inside, (inside.height - 1) // 2, "?", canvas.look.dim + BOLD)
        if index > 0:
            canvas.text(region.x - 2, y + (height - 1) // 2, "→", canvas.look.dim)


def _draw_marks(canvas: Canvas, y: int, game: Game) -> None:
    """A mark for each play, or for the latest that fit."""
    look, room = canvas.look, min(game.parameters.max_steps, canvas.width - 2)
    with within(canvas, Region((canvas.width - room) // 2, y, room, 1)) as row:
        row.text(0, 0, "·" * room, look.dim)
        for x, play in enumerate(game.plays[-room:]):
            row.text(x, 0, "✓" if play.success else "✗", look.good + BOLD if play.success else look.bad)
