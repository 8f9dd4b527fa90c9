title: Forgetting
notes: >-
  Roth-Erev urns that lose a share of their balls whenever they are used do not grow rigid. Watch success stall
  near 3/4 and then escape to 1, as every run does at 0.3. Even a little forgetting lifts the mean of all runs.
model: signaling
network: pair
rule: roth_erev
states: 4
max_steps: 100_000
watch_case: forgetting=0.3
watch: 1
watch_speed: 10
runs: 200
sweep:
  forgetting: [0, 0.001, 0.01, 0.3]
compare: expected_success
