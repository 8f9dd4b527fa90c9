title: Roth-Erev learning in a pair
notes: >-
  Barrett's experiment, from Figure 2 of "The Force of Innovation". Urns only ever grow, so early luck is
  hard to undo. Watch two states come to share a message (pooling), which grows common with more states.
model: signaling
network: pair
rule: roth_erev
max_steps: 1_000_000
runs: 500
sweep:
  states: [2, 3, 4, 8]
criteria:
  failed: success_rate <= 0.875
