title: Forgetting
notes: >-
  Roth-Erev urns that lose a share of their balls whenever they are used do not grow rigid.
  Watch a little forgetting lift success, and at 0.3 every run escape from pooling.
model: signaling
network: pair
rule: roth_erev
states: 4
max_steps: 100_000
runs: 200
sweep:
  forgetting: [0, 0.001, 0.01, 0.3]
compare: expected_success
