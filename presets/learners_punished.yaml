title: Punishment and inhibition in a small population
notes: >-
  Footnote 5 of "The Force of Innovation" says that punishment and inhibition harm all but the smallest game.
  Either one alone does lower the number of learners. But watch all three agents learn a signaling system with
  both, as they nearly always do.
model: signaling
schedule: rounds
stop: settled
max_steps: 60_000
watch_case: both, states=4
runs: 500
cases:
  - {name: plain}
  - {name: inhibition, gamma: 1/n}
  - {name: punishment, beta: 1}
  - {name: both, beta: 1, gamma: 1/n}
sweep:
  states: [2, 3, 4, 6]
compare: learners
