"""What the team's panels say."""

import pytest

from tests.tui.painting import LOOKS, Painted, session_at
from tuisig.core.words import word_name


def frame_at(step, **keys):
    return session_at(step, {"model": "team", **keys}).frame(agent=0, closely=True)


def test_the_panels_follow_the_last_play_and_spell_out_the_code():
    frame = frame_at(3000)
    snapshot, p = frame.snapshot, frame.snapshot.parameters
    lines = Painted(frame, "Players", (120, 12), LOOKS[0]).lines
    assert lines[0].split() == ["sender", "1", "+", "sender", "2", "→", "receiver"]
    for player, word in enumerate(p.words_of(snapshot.play.choices)):
        balls = snapshot.urns[player][snapshot.play.state, snapshot.play.choices[player]]
        assert f"says {word_name(word)} {balls - snapshot.play.succeeded:.0f} → {balls:.0f} balls" in lines[-1]
    for state, line in enumerate(Painted(frame, "Code", (60, 4), LOOKS[0]).lines):
        *messages, action = snapshot.code[state].tolist()
        words = map(word_name, p.words_of([*messages, action]))
        assert line.split()[:6] == [str(state + 1), "→", *words, "→", str(action + 1)]


@pytest.mark.parametrize("keys", [{"senders": 12}, {"states": 300, "messages": 20, "relays": 9}], ids=["wide", "long"])
def test_what_has_no_room_is_counted(keys):
    frame = frame_at(10, **keys)
    players = Painted(frame, "Players", (78, 8), LOOKS[0])
    assert f"of {len(frame.snapshot.urns)} players" in players.legend and " more" in players.text
    for size in (1, 1), (12, 3), (200, 60):
        for name in "Players", "Code", "Team plays":
            assert {len(line) for line in Painted(frame, name, size, LOOKS[0]).lines} == {size[0]}
