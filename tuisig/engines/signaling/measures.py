"""The measures of signaling games."""

import math
from typing import NamedTuple

from tuisig.engines.compiling import inlined, kernel
from tuisig.engines.signaling.judging import contents, favourite, has_learnt, word_in
from tuisig.engines.signaling.layout import Game, receiver_urn, sender_urn
from tuisig.engines.signaling.scores import recent_score
from tuisig.engines.snapshots import Status
from tuisig.engines.spans import Record, Span, spans
from tuisig.engines.streams import word
from tuisig.engines.tallies import bucket, clear, is_new, surprise


class Survey(NamedTuple):
    """What measuring finds beside the measures, and its working space."""

    languages: Span  # [run, agent, state]
    status: Span  # [run, agent]
    words: Span  # a hash table of each known word + 1; the next two have the same buckets
    usage: Span
    hearers: Span  # [bucket, state]: how much better than a guess the word's hearers do
    seen: Span  # a hash table of languages
    firm: Span  # [state]
    heard: Span  # [slot]: the chance that the agent in hand says it; later, working space by state
    places: Span  # [slot]: where its hearers are


@kernel
def measure(arrays: Game, found: Survey, measured: Span, since: int) -> None:
    game, survey = spans(arrays), spans(found)
    rules, buckets = game.rules[0], len(found.words)
    for run in range(len(measured)):
        row, first, steps = measured[run], run * rules.population, game.runs[run].steps
        if steps < since:
            continue
        clear(survey.words, buckets)
        clear(survey.seen, len(found.seen))
        row.success_rate = game.runs[run].wins / steps if steps else math.nan
        row.utility = row.learners = row.pooling = row.languages = row.known_messages = 0
        row.force = row.information = 0
        for agent in range(first, first + rules.population):
            row.utility += recent_score(game, agent)
            _classify(game, survey, len(found.seen), agent, row)
            _survey_speech(game, survey, buckets, game.agents[agent], row)
        row.utility /= rules.population * rules.window
        row.force /= rules.population
        row.information /= rules.population
        row.perfect = row.learners == rules.population and row.languages == 1
        row.expected_success = _expected_success(game, survey, buckets, run)
        if rules.invention_none:
            row.known_messages = row.force = math.nan


@inlined
def _classify(game: Game, survey: Survey, buckets: int, member: int, row: Record) -> None:
    states, agent = game.rules[0].states, game.agents[member]
    language = survey.languages + member * states
    learnt, pools, name = True, False, 0
    for state in range(states):
        language[state], survey.firm[state] = favourite(game, agent, state)
        name = word(name, language[state] + 2)
        learnt = learnt and has_learnt(game, agent, state)
        for earlier in range(state * survey.firm[state]):
            pools |= survey.firm[earlier] & (language[earlier] == language[state])
    survey.status[member] = (Status.SIGNALING if learnt else Status.POOLING if pools else Status.UNSETTLED).value
    row.learners += learnt
    row.pooling += pools
    row.languages += learnt and is_new(survey.seen, buckets, name)


@inlined
def _survey_speech(game: Game, survey: Survey, buckets: int, agent: Record, row: Record) -> None:
    """Adds her information, black balls and use of words."""
    rules, information = game.rules[0], 0.0
    clear(survey.heard, agent.size)
    for state in range(rules.states):
        weights, total = contents(game, sender_urn(rules, agent, state))
        prior, per_ball, doubt = game.prior[state], 1 / total, 0.0
        for slot in range(agent.size):
            survey.heard[slot] += prior * (weights[slot] * per_ball)
            doubt += surprise(weights[slot] * per_ball)
        row.force += weights[0]
        information -= prior * doubt
    for slot in range(agent.size):
        information += surprise(survey.heard[slot])
    row.information += information
    for slot in range(rules.first_message, agent.size):
        place = _bucket(game, survey, buckets, agent, slot)
        if survey.words[place] == 0:
            survey.words[place], survey.usage[place] = word_in(game, agent, slot) + 1, 0
            clear(survey.hearers + place * rules.states, rules.states)
            row.known_messages += 1
        survey.usage[place] += survey.heard[slot] / rules.population


@inlined
def _bucket(game: Game, survey: Survey, buckets: int, agent: Record, slot: int) -> int:
    if game.rules[0].invention_none:
        return slot
    return bucket(survey.words, buckets, word_in(game, agent, slot) + 1)


@inlined
def _expected_success(game: Game, survey: Survey, buckets: int, run: int) -> float:
    """A guess succeeds with 1/n; each link adds what its receiver does better with its sender's words."""
    rules = game.rules[0]
    agents, gain = game.agents + run * rules.population, 0.0
    starts = game.starts + run * (rules.agents + 1) * rules.own_links
    neighbours = game.receivers + run * rules.links * rules.own_links
    for agent in range(0 if rules.network_pair else rules.population):
        _listen(game, survey, buckets, agents[agent])
        if rules.stores_links:
            for link in range(starts[agent], starts[agent + 1]):
                gain += _speak(game, survey, buckets, agents[neighbours[link]])
        else:  # nobody plays with herself
            gain -= _speak(game, survey, buckets, agents[agent])
        for slot in range(rules.first_message, agents[agent].size):
            clear(survey.hearers + survey.places[slot], rules.states)
    if not rules.stores_links:
        for agent in range(rules.population):
            _listen(game, survey, buckets, agents[agent])
        for agent in range(rules.population):
            gain += _speak(game, survey, buckets, agents[agent])
    return float(1 / rules.states + gain / rules.links)


@inlined
def _listen(game: Game, survey: Survey, buckets: int, agent: Record) -> None:
    """Adds an agent to the hearers of her words."""
    rules, states = game.rules[0], game.rules[0].states
    for state in range(states):
        garbled = 0.0
        for slot in range(agent.size if rules.noise > 0 else 0):
            actions, total = contents(game, receiver_urn(rules, agent, slot))
            garbled += actions[state] / total / agent.size
        survey.heard[state] = rules.noise * garbled - 1 / states
    for slot in range(rules.first_message, agent.size):
        survey.places[slot] = _bucket(game, survey, buckets, agent, slot) * states
        hearers = survey.hearers + survey.places[slot]
        actions, total = contents(game, receiver_urn(rules, agent, slot))
        clearly = (1 - rules.noise) / total
        for state in range(states):
            hearers[state] += clearly * actions[state] + survey.heard[state]


@inlined
def _speak(game: Game, survey: Survey, buckets: int, agent: Record) -> float:
    rules, gain = game.rules[0], 0.0
    for state in range(rules.states):
        survey.heard[state] = game.prior[state] / contents(game, sender_urn(rules, agent, state))[1]
    first = sender_urn(rules, agent, 0)
    weights, apart = contents(game, first)[0], sender_urn(rules, agent, 1) - first
    for slot in range(rules.first_message, agent.size):
        hearers, understood = survey.hearers + _bucket(game, survey, buckets, agent, slot) * rules.states, 0.0
        for state in range(rules.states):
            understood += survey.heard[state] * weights[state * apart + slot] * hearers[state]
        gain += understood
    return gain
