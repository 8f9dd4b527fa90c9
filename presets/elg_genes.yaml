title: Three genes that evolve
notes: >-
  Rounds of learning, number of teachers and noise are all inherited. Watch selection drive noise down.
  Compare each gene with the control, where teachers are drawn blindly and genes only drift.
model: elg
k_learn: 0
p_mutation: 0.001
evolve: [k_learn, teachers, p_mutation]
max_steps: 200_000
watch_speed: 2000
runs: 100
cases:
  - {name: selection}
  - {name: control, selection: uniform}
compare: [mean_k_learn, mean_teachers, mean_p_mutation]
