title: Bush-Mosteller learning in a pair
notes: >-
  The rest of Figure 2 of "The Force of Innovation". Urns keep their size, so learning never slows and fewer
  runs fail than under Roth-Erev. Watch lateral inhibition lock pooling in early, with success at 3/4. With 4
  states about one run in five fails so, against one in twelve without inhibition and next to none if failure is
  punished too.
model: signaling
network: pair
max_steps: 10_000
watch_case: inhibition, states=4
watch: 13
watch_speed: 20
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
