"""The Roth-Erev pair with 3 states in other Python tools, in nanoseconds a play."""

import time

import numpy as np

PLAYS = 50_000


def _timed(play_all):
    started = time.process_time()
    play_all()
    return 1e9 * (time.process_time() - started) / PLAYS


def evoke_signals():
    from evoke.src import evolve, games

    game = games.Chance(np.full(3, 1 / 3), np.eye(3), np.eye(3), 3)
    simulation = evolve.MatchingSR(game, np.ones((3, 3)), np.ones((3, 3)))
    return _timed(lambda: simulation.run(PLAYS, calculate_stats="end"))


def mesa_model():
    import mesa

    class Player(mesa.Agent):
        def __init__(self, model):
            super().__init__(model)
            self.urns = [[1.0] * 3 for _ in range(3)]

        def choose(self, urn):
            return self.random.choices(range(3), self.urns[urn])[0]

    class Game(mesa.Model):
        def __init__(self):
            super().__init__()
            self.sender, self.receiver = Player(self), Player(self)

        def step(self):
            state = self.random.randrange(3)
            message = self.sender.choose(state)
            if self.receiver.choose(message) == state:
                self.sender.urns[state][message] += 1
                self.receiver.urns[message][state] += 1

    game = Game()
    return _timed(lambda: [game.step() for _ in range(PLAYS)])


PEERS = {"evoke-signals": evoke_signals, "Mesa": mesa_model}
