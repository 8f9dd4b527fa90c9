title: Noise in learning
notes: >-
  Simulation 2 of the ELG paper. Much noise keeps any language from holding; a little lets one settle and still
  tries out new words. Watch fitness come to rest at 4 or 5 at 0.001 and below. It only nears 3 at 0.01, and
  stays near 1 at 0.05.
model: elg
k_learn: 4
max_steps: 10_000
watch_case: p_mutation=0.001
runs: 20
sweep:
  p_mutation: [0.05, 0.01, 0.001, 0.0001]
compare: fitness
