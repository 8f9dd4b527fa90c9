"""Draws a teacher. No method needs the fitness of more than a few candidates."""

from tuisig.core.compiling import inlined, subroutine
from tuisig.models.elg.chance import next_below, next_uniform
from tuisig.models.elg.fitness import TOLERANCE, fitness, fitness_among_all, payoff
from tuisig.models.elg.layout import Game, Shape

TRIES = 64  # rejections before the roulette wheel is laid out in full
FEW_LANGUAGES = 8


@inlined
def draw_teacher(game: Game, shape: Shape, student: int) -> int:
    settings, run = game.settings[0], game.runs[0]
    candidates = _degree(game, student) + 1 if shape.on_network else settings.agents
    if settings.selection_roulette:  # by rejection sampling
        for _ in range(TRIES):
            agent = _candidate(game, shape, student, next_below(run, candidates))
            if _accepts(game, shape, agent):
                return agent
        return _spin_wheel(game, shape, student, candidates)
    one = next_below(run, candidates)
    if settings.selection_uniform:
        return _candidate(game, shape, student, one)
    # Each candidate wins as many unordered pairs, with repeats, as its rank. So rank selection is a
    # tournament in which meeting oneself is twice as likely.
    other = next_below(run, candidates + 1 if settings.selection_rank else candidates)
    if other == candidates:
        other = one
    return _fitter(game, shape, _candidate(game, shape, student, one), _candidate(game, shape, student, other))


@inlined
def _fitter(game: Game, shape: Shape, one: int, other: int) -> int:
    """On a tie it is the first, who is as random as the other."""
    if not shape.on_network and game.agents[one].language == game.agents[other].language:
        return one
    return other if fitness(game, shape, other) > fitness(game, shape, one) + TOLERANCE else one


@inlined
def _degree(game: Game, agent: int) -> int:
    return int(game.starts[agent + 1] - game.starts[agent])


@inlined
def _candidate(game: Game, shape: Shape, student: int, which: int) -> int:
    """On a network, the candidates are the student and her neighbours."""
    if not shape.on_network:
        return which
    return int(game.receivers[game.starts[student] + which - 1]) if which else student


@inlined
def _accepts(game: Game, shape: Shape, agent: int) -> bool:
    """True with a chance in proportion to the agent's fitness."""
    settings, run = game.settings[0], game.runs[0]
    language = game.agents[agent].language
    if not shape.on_network:
        ceiling = run.ceiling + (run.drift - run.drift_at_ceiling)
        bar = max(next_uniform(run) * ceiling, TOLERANCE) + run.drift
        known = game.languages[language]
        # Among few languages, most clear the bar on their last known fitness. Among many, the test is a toss-up.
        if settings.slots - run.free_count > FEW_LANGUAGES or known.fitness_bound <= bar:
            known.fitness_bound = fitness_among_all(game, shape, language) + run.drift
        return bool(known.fitness_bound > bar)
    # The payoff with one random neighbour averages to the fitness, which is all that a chance needs.
    neighbour = game.receivers[game.starts[agent] + next_below(run, _degree(game, agent))]
    return bool(payoff(game, shape, language, game.agents[neighbour].language) > next_uniform(run) * settings.optimum)


@subroutine
def _spin_wheel(game: Game, shape: Shape, student: int, candidates: int) -> int:
    """Roulette over every candidate's fitness. If all have none, the draw is uniform."""
    wheel = 0.0
    for which in range(candidates):
        share = fitness(game, shape, _candidate(game, shape, student, which))
        wheel += share if share > TOLERANCE else 0.0
        game.wheel[which] = wheel
    if wheel == 0:
        return _candidate(game, shape, student, next_below(game.runs[0], candidates))
    ball, which = next_uniform(game.runs[0]) * wheel, 0
    while game.wheel[which] <= ball:
        which += 1
    return _candidate(game, shape, student, which)
