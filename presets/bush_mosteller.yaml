title: Bush-Mosteller learning in a pair
notes: >-
  The rest of Figure 2 of "The Force of Innovation". Urns keep their size, so learning never slows and fewer
  runs fail than under Roth-Erev. Watch lateral inhibition lock pooling in early, unless failure is punished too.
model: signaling
network: pair
max_steps: 10_000
runs: 2000
cases:
  - {name: plain}
  - {name: inhibition, gamma: 1/n}
  - {name: with punishment, gamma: 1/n, beta: 1}
sweep:
  states: [2, 3, 4, 8]
criteria:
  failed: perfect == 0
  unreliable: expected_success <= 0.9
