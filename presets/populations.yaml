title: Invention in larger populations
notes: >-
  Watch invention alone fail between 10 and 20 agents, as new words come faster than old ones die.
  With coupling, agents learn to understand what they say and to say what they understand, and 50 still agree.
model: signaling
invention: force
stop: success
max_steps: 2_000_000
runs: 20
sweep:
  coupling: [0, 1]
  agents: [5, 10, 14, 20, 50]
