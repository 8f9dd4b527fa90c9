"""Where a block of signaling games keeps its state.

All urns lie in `balls`. An agent's lexicon is a stretch of it: her sender urns, a receiver urn for each
slot that a message can take, and with invention the word in each slot and when she adopted it.
With invention slot 0 is the black ball. A pair is one agent who talks to herself.
"""

from typing import NamedTuple

from tuisig.core.arrays import Record, record
from tuisig.core.compiling import inlined
from tuisig.core.simd.spans import Span
from tuisig.models.signaling.snapshot import Play
from tuisig.rules.updates import LANES

DEALT = 256  # plays whose random numbers are made in one go

RUN_FIELDS = dict(
    wins="i8",
    words="i8",  # invented so far
    failed_agent="i8",  # the agent, and her urn, that failed the last test of the stop rule
    failed_check="i8",
    **dict.fromkeys(Play._fields, "i8"),  # the last play
)
AGENT = record(
    senders="u4",  # where in `balls` her sender urns start
    receivers="u4",
    words="u4",
    size="i4",  # slots in use
    rows="i4",  # that a sender urn has room for
    group="i4",
)
ARENA = record(used="i8", largest="i8")  # numbers in `balls`, and in the largest lexicon
DEAL = record(
    # By play: the first play of each lane, then the second of each, and so on.
    key=("i8", DEALT),
    **dict.fromkeys(("turn", "link", "message_chance", "action_chance"), ("f8", DEALT)),
    **dict.fromkeys(("first_agent", "first_link", "sender", "receiver", "state"), ("u4", DEALT)),
    **dict.fromkeys(("sender_urn", "receiver_urns"), ("u4", DEALT)),
    # By lane.
    **dict.fromkeys(("run", "wins", "said", "heard", "action", "invented", "known"), ("i8", LANES)),
    **dict.fromkeys(("own_urn", "receiver_urn", "said_slot", "heard_slot", "won"), ("u4", LANES)),
    # Lists of lanes, and one of agents.
    **dict.fromkeys(("learning", "adopting", "forgetting"), ("u4", LANES)),
)


class Game(NamedTuple):
    settings: Span
    runs: Span
    agents: Span  # [run, agent]
    scores: Span  # [run, agent]
    old_scores: Span  # [run, agent, word]
    balls: Span
    living: Span  # [run, agent, state]: with invention, a bit for each of her first 64 slots that has balls in that urn
    arena: Span
    deal: Span
    prior: Span  # [state]: probabilities
    prior_urn: Span
    payoffs: Span  # [state, action, sender or receiver]
    # What a fast rule's update adds: [state, action, sender or receiver, own or other].
    # With invention it is [group, failure or success, own or other].
    amounts: Span
    costs: Span  # [message]
    learners: Span  # [run, place]: the agents whom turnover can replace
    # The rule's, as in `rules/blocks.py`.
    learning: Span
    values: Span
    before: Span
    # The network's, as in `Links`.
    senders: Span
    receivers: Span
    starts: Span
    link_weights: Span
    link_aliases: Span


@inlined
def sender_urn(settings: Record, agent: Record, state: int) -> int:
    return int(agent.senders + state * (agent.rows + 1) * settings.width)


@inlined
def receiver_urn(settings: Record, agent: Record, slot: int) -> int:
    return int(agent.receivers + slot * (settings.action_rows + 1) * settings.width)
