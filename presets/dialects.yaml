title: Dialects on a lattice
notes: >-
  400 agents talk only to their eight neighbours. Watch the map break into regions with a language each,
  and unsettled agents along the borders.
model: signaling
network: lattice
agents: 400
content: 10
beta: 1
gamma: 1/n
max_steps: 300_000
watch_speed: 10_000
runs: 20
compare: learners
