import pytest

from tests.tui.painting import LOOKS, Painted, frame_at
from tuisig.core.words import word_name
from tuisig.tui.narration import narrate

CROWDED = {"a": {"agents": 1, "language": [*range(70)]}, "b": {"agents": 0}, "c": {"agents": 2, "learns": False}}


@pytest.mark.parametrize(
    "keys", [{"agents": 2}, {"network": "scale_free", "turnover": 1}, {"agents": 5, "groups": CROWDED}]
)
def test_panels_draw_at_any_size(keys):
    for step in 0, 3, 500:
        frame = frame_at(step, {"model": "naming", **keys})
        for kind in frame.view.panels:
            for size, look in zip([(1, 1), (9, 3), (150, 40), (40, 9)], LOOKS, strict=True):
                assert {len(line) for line in Painted(frame, kind.NAME, size, look).lines} == {size[0]}


def test_a_stack_is_as_tall_as_its_inventory():
    frame = frame_at(150, {"model": "naming", "agents": 40})
    assert 1 < frame.snapshot.sizes.max() <= 6
    lines = Painted(frame, "Inventories", (44, 8), LOOKS[2]).lines
    top = int(lines[0][:3])
    heights = [sum(line[x] != " " for line in lines[:6]) for x in range(4, 44)]
    assert heights == [min(6, -(-6 * size // top)) for size in frame.snapshot.sizes]


def test_the_view_shows_who_is_committed_and_which_word_leads():
    frame = frame_at(1, "naming_tipping", case=4)
    first, second, *_ = Painted(frame, "Vocabulary").lines
    assert first.split()[1:3] == ["ku", "890"] and second.split()[1:3] == ["mi", "■"]
    assert "■ zealots" in Painted(frame, "Inventories").legend
    assert "110 of 1,000 agents will never change" in narrate(frame)


def test_a_step_is_told_in_words_and_so_is_the_end():
    frame = frame_at(1, {"model": "naming", "agents": 3})
    she, he = "ABC"[frame.snapshot.talk.speaker], "ABC"[frame.snapshot.talk.hearer]
    lines = [" ".join(line.split()) for line in Painted(frame, "Talks").lines[:3]]
    assert lines == [f"✗ {she} invents ku to {he}, who adds it", f"{she} had no word → ku", f"{he} had no word → ku"]
    end = frame_at(10_000, {"model": "naming", "agents": 20, "stop": "consensus"})
    assert f'They say "{word_name(end.snapshot.words.item())}"' in narrate(end)
