title: Small worlds
notes: >-
  200 agents sit on a ring, with some links moved at random. Watch the plain ring keep its dialects,
  while enough shortcuts bring everyone to one language.
model: signaling
network: small_world
agents: 200
degree: 10
content: 10
beta: 1
gamma: 1/n
stop: perfect
max_steps: 2_000_000
runs: 40
sweep:
  rewire: [0, 0.1, 0.3, 0.5]
compare: steps
