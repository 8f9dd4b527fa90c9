title: Rare states
notes: >-
  When one state is far likelier than the other, always guessing it already works well. Watch the rare state go
  without a word of its own: success stays at 90%, and messages carry next to no information. That befalls about
  half of the runs at 9 to 1, a fifth at 3 to 1, and hardly any at even odds.
model: signaling
network: pair
rule: roth_erev
states: 2
max_steps: 100_000
watch_case: prior=[9, 1]
watch_speed: 50
runs: 200
sweep:
  prior: [[1, 1], [3, 1], [9, 1]]
criteria:
  signaling: perfect == 1
compare: information
