title: How much noise can a language take?
model: elg
k_learn: 4
max_steps: 10_000
runs: 20
sweep:
  p_mutation: [0.001, 0.01, 0.02, 0.05]
compare: fitness
