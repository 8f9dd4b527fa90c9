title: Q-learning
notes: >-
  Each player keeps a running estimate of what each choice earns, and prefers the best. The temperature says how
  strictly. Watch a cool pair find a word for all four states. In the other cases it is warmer: at 0.2 they
  keep slipping, and at 0.4 no language forms at all.
model: signaling
network: pair
rule: q_learning
states: 4
max_steps: 5000
watch_case: temperature=0.1
watch_speed: 50
runs: 200
sweep:
  temperature: [0.05, 0.1, 0.2, 0.4]
compare: expected_success
