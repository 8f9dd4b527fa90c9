title: Horn's rule
notes: >-
  Languages tend to keep the short word for the common thing. Here state 1 is the commoner, and saying mi costs 0.3
  while ku is free. Both signaling systems are stable, but the one with ku for state 1 has much the larger basin.
  Watch this run find it. In the portrait, other starts end in the opposite system, or in pooling.
model: replicator
states: 2
costs: [0, 0.3]
max_steps: 200
runs: 2000
sweep:
  prior: [[3, 2], [3, 1], [9, 1]]
watch_case: 1
watch: 1
criteria:
  horn: perfect == 1 and expected_payoff > 0.85
  opposite: perfect == 1 and expected_payoff < 0.85
  pooling: perfect == 0
