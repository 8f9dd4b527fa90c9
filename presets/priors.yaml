title: Rare states
notes: >-
  When one state is far likelier than the other, always guessing it already works well. Watch the rare
  state go without a word of its own more often as the prior tilts.
model: signaling
network: pair
rule: roth_erev
states: 2
max_steps: 100_000
runs: 200
sweep:
  prior: [[1, 1], [3, 1], [9, 1]]
criteria:
  signaling: perfect == 1
compare: information
