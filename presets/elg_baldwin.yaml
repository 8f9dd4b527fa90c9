title: Learning that evolves
notes: >-
  Simulation 5 of the ELG paper. Nobody learns at first, but k_learn is a gene that students inherit.
  Watch it leave 0, and a language follow. The preset elg_genes has the control with no selection.
model: elg
k_learn: 0
evolve: k_learn
p_mutation: 0.001
stop: fitness
max_steps: 1_000_000
runs: 100
compare: mean_k_learn
