title: Roth-Erev learning in a pair
notes: >-
  Barrett's experiment, from Figure 2 of "The Force of Innovation". Urns only ever grow, so early luck is hard
  to undo. Watch two states come to share a message (pooling), so that success never passes 3/4. About one run
  in four ends so with 4 states, and it grows common with more. Little changes after play 5,000; f runs the rest
  flat out.
model: signaling
network: pair
rule: roth_erev
max_steps: 1_000_000
watch_case: states=4
watch: 1
watch_speed: 100
runs: 500
sweep:
  states: [2, 3, 4, 8]
criteria:
  failed: success_rate <= 0.875
