title: Limited memory
notes: >-
  Ten agents invent words for three states, but each can keep only a few. Watch 3 or 4 slots churn,
  as every new word pushes out one in use, while 6 or more are enough.
model: signaling
invention: force
agents: 10
stop: success
max_steps: 1_000_000
runs: 20
sweep:
  memory: [3, 4, 6, 10, null]
compare: steps
