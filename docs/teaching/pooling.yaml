title: More things, more pooling
model: signaling
network: pair
rule: roth_erev
max_steps: 100_000
runs: 400
sweep:
  states: [2, 3, 4, 8]
criteria:
  stuck: expected_success < 1 - 0.5 / states
