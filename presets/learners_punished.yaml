title: Punishment and inhibition in a small population
notes: >-
  Footnote 5 of "The Force of Innovation" says that punishment and inhibition harm all but the smallest game.
  Watch the number of learners: either one alone lowers it, but with both nearly everyone learns.
model: signaling
schedule: rounds
stop: settled
max_steps: 60_000
runs: 500
cases:
  - {name: plain}
  - {name: inhibition, gamma: 1/n}
  - {name: punishment, beta: 1}
  - {name: both, beta: 1, gamma: 1/n}
sweep:
  states: [2, 3, 4, 6]
compare: learners
