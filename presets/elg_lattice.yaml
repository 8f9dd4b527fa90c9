title: The language game on a lattice
notes: >-
  900 agents learn from their neighbours and earn their fitness with them. Watch patches of languages
  form on the map, and the better ones eat into the others.
model: elg
network: lattice
agents: 900
k_learn: 4
max_steps: 300_000
runs: 20
