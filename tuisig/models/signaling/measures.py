"""The measures of signaling games."""

import math
from typing import NamedTuple

from tuisig.core.arrays import Record
from tuisig.core.compiling import inlined, kernel, subroutine
from tuisig.core.kernel_block import Rows
from tuisig.core.simd.addresses import length_of
from tuisig.core.simd.spans import Span
from tuisig.core.streams import random_bits
from tuisig.core.tallies import bucket, clear, is_new, surprise
from tuisig.models.signaling.judging import contents, favourite, has_learnt, word_in
from tuisig.models.signaling.layout import Game, receiver_urn, sender_urn
from tuisig.models.signaling.scores import recent_score
from tuisig.models.signaling.snapshot import Status


class Survey(NamedTuple):
    """What measuring finds beside the measures, and its working space."""

    languages: Span  # [run, agent, state]
    status: Span  # [run, agent]
    marks: Span  # [run, agent]: a hash of her status and language
    words: Span  # a hash table of each known word + 1; the next two have the same buckets
    usage: Span
    hearers: Span  # [bucket, state]: how much better than a guess the word's hearers do
    seen: Span  # a hash table of languages
    firm: Span  # [state]
    heard: Span  # [slot]: the chance that the agent in hand says it; later, working space by state
    ball_chances: Span  # [agent, state]: the chance that she says any one ball of that urn, in the run in hand
    places: Span  # [slot]: where its hearers are


@kernel
def measure(game: Game, survey: Survey, rows: Rows) -> bool:
    """False means that a run has too many words for the survey's tables."""
    settings, buckets = game.settings[0], length_of(survey, "words")
    for run in range(settings.runs):
        row, first, steps = rows.measured[run], run * settings.population, game.runs[run].steps
        if not rows.watched[run]:
            continue
        clear(survey.seen, length_of(survey, "seen"))
        row.learners = row.pooling = row.languages = 0
        for agent in range(first, first + settings.population):
            _classify(game, survey, agent, row)
        if not rows.wanted[run]:
            continue
        if 2 * game.runs[run].words >= buckets and 2 * _slots_in_use(game, first) >= buckets:
            return False
        clear(survey.words, buckets)
        row.success_rate = game.runs[run].wins / steps if steps else math.nan
        row.utility = row.known_messages = row.force = row.information = 0
        for agent in range(first, first + settings.population):
            row.utility += recent_score(game, agent)
            _survey_speech(
                game, survey, game.agents[agent], survey.ball_chances + (agent - first) * settings.states, row
            )
        row.utility /= settings.population * settings.window
        row.force /= settings.population
        row.information /= settings.population
        row.perfect = row.learners == settings.population and row.languages == 1
        row.expected_success = _expected_success(game, survey, run)
    return True


@inlined
def _slots_in_use(game: Game, first: int) -> int:
    """More than there are living words."""
    slots = 0
    for agent in range(first, first + game.settings[0].population):
        slots += game.agents[agent].size
    return slots


@inlined
def _classify(game: Game, survey: Survey, member: int, row: Record) -> None:
    states, agent = game.settings[0].states, game.agents[member]
    language = survey.languages + member * states
    learnt, pools, name = True, False, 0
    for state in range(states):
        language[state], survey.firm[state] = favourite(game, agent, state)
        name = random_bits(name, language[state] + 2)
        learnt = learnt and has_learnt(game, agent, state)
        if survey.firm[state]:
            for earlier in range(state):
                pools |= survey.firm[earlier] & (language[earlier] == language[state])
    survey.status[member] = (Status.SIGNALING if learnt else Status.POOLING if pools else Status.UNSETTLED).value
    survey.marks[member] = name + survey.status[member]
    row.learners += learnt
    row.pooling += pools
    row.languages += learnt and is_new(survey.seen, length_of(survey, "seen"), name)


@inlined
def _survey_speech(game: Game, survey: Survey, agent: Record, chances: Span, row: Record) -> None:
    """Adds her information, black balls and use of words."""
    settings, information = game.settings[0], 0.0
    clear(survey.heard, agent.size)
    for state in range(settings.states):
        weights, total = contents(game, sender_urn(settings, agent, state))
        prior, per_ball, entropy = game.prior[state], 1 / total, 0.0
        chances[state] = prior / total
        for slot in range(agent.size):
            survey.heard[slot] += prior * (weights[slot] * per_ball)
            entropy += surprise(weights[slot] * per_ball)
        row.force += weights[0]
        information -= prior * entropy
    for slot in range(agent.size):
        information += surprise(survey.heard[slot])
    row.information += information
    for slot in range(settings.first_message, agent.size):
        place = _bucket(game, survey, agent, slot)
        if survey.words[place] == 0:
            survey.words[place], survey.usage[place] = word_in(game, agent, slot) + 1, 0
            clear(survey.hearers + place * settings.states, settings.states)
            row.known_messages += 1
        survey.usage[place] += survey.heard[slot] / settings.population


@inlined
def _bucket(game: Game, survey: Survey, agent: Record, slot: int) -> int:
    if game.settings[0].invention_none:
        return slot
    return bucket(survey.words, length_of(survey, "words"), word_in(game, agent, slot) + 1)


@inlined
def _expected_success(game: Game, survey: Survey, run: int) -> float:
    """A guess succeeds with 1/n; each link adds what its receiver does better with its sender's words."""
    settings = game.settings[0]
    agents, gain = game.agents + run * settings.population, 0.0
    starts = game.starts + run * (settings.agents + 1) * settings.own_links
    neighbours = game.receivers + run * settings.links * settings.own_links
    for agent in range(0 if settings.network_pair else settings.population):
        if settings.directed:  # her links lead to her receivers
            for link in range(starts[agent], starts[agent + 1]):
                _listen(game, survey, agents[neighbours[link]])
                gain += _weight(game, link) * _speak(game, survey, agents, agent)
                _stop_listening(game, survey, agents[neighbours[link]])
            continue
        _listen(game, survey, agents[agent])
        if settings.stores_links:
            for link in range(starts[agent], starts[agent + 1]):
                gain += _weight(game, link) * _speak(game, survey, agents, neighbours[link])
        else:  # nobody plays with herself
            gain -= _speak(game, survey, agents, agent)
        _stop_listening(game, survey, agents[agent])
    if not settings.stores_links:
        for agent in range(settings.population):
            _listen(game, survey, agents[agent])
        for agent in range(settings.population):
            gain += _speak(game, survey, agents, agent)
    return float(1 / settings.states + gain / settings.links)


@inlined
def _weight(game: Game, link: int) -> float:
    return float(game.link_weights[link]) if game.settings[0].weighted else 1.0


@inlined
def _stop_listening(game: Game, survey: Survey, agent: Record) -> None:
    """For the agent who was last added to the hearers."""
    for slot in range(game.settings[0].first_message, agent.size):
        clear(survey.hearers + survey.places[slot], game.settings[0].states)


@subroutine
def _listen(game: Game, survey: Survey, agent: Record) -> None:
    """Adds an agent to the hearers of her words."""
    settings, states = game.settings[0], game.settings[0].states
    for state in range(states):
        garbled = 0.0
        for slot in range(agent.size if settings.noise > 0 else 0):
            actions, total = contents(game, receiver_urn(settings, agent, slot))
            garbled += actions[state] / total / agent.size
        survey.heard[state] = settings.noise * garbled - 1 / states
    for slot in range(settings.first_message, agent.size):
        survey.places[slot] = _bucket(game, survey, agent, slot) * states
        hearers = survey.hearers + survey.places[slot]
        actions, total = contents(game, receiver_urn(settings, agent, slot))
        clearly = (1 - settings.noise) / total
        for state in range(states):
            hearers[state] += clearly * actions[state] + survey.heard[state]


@subroutine
def _speak(game: Game, survey: Survey, agents: Span, speaker: int) -> float:
    settings, agent, gain = game.settings[0], agents[speaker], 0.0
    chances = survey.ball_chances + speaker * settings.states
    first = sender_urn(settings, agent, 0)
    weights, apart = contents(game, first)[0], sender_urn(settings, agent, 1) - first
    for slot in range(settings.first_message, agent.size):
        hearers, understood = survey.hearers + _bucket(game, survey, agent, slot) * settings.states, 0.0
        for state in range(settings.states):
            understood += chances[state] * weights[state * apart + slot] * hearers[state]
        gain += understood
    return gain
