title: Invention in larger populations
notes: >-
  Invention alone fails between 10 and 20 agents, as new words come faster than old ones die. Watch success stay
  at chance among 20, and then press e and set coupling to 1. Agents then learn to understand what they say and
  to say what they understand, and even 50 agree.
model: signaling
invention: force
stop: success
max_steps: 2_000_000
watch_case: coupling=0, agents=20
runs: 20
sweep:
  coupling: [0, 1]
  agents: [5, 10, 14, 20, 50]
