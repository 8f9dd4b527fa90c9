title: Annealed noise
notes: >-
  Noise starts high and is turned down in steps. Watch fitness jump at each mark, and end at the optimum
  more often than under steady low noise.
model: elg
k_learn: 4
max_steps: 30_000
watch_speed: 1000
runs: 100
cases:
  - name: annealed
    p_mutation: 0.01
    changes: [{at: 15_000, set: {p_mutation: 0.003}}, {at: 25_000, set: {p_mutation: 0.0001}}]
  - {name: steady, p_mutation: 0.0001}
criteria:
  near_optimum: fitness >= 4.9
compare: fitness
