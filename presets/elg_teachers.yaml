title: One lesson, four lessons, or four teachers
notes: >-
  Simulations 3 and 4 of the ELG paper: how soon does a little noise lead to the best language? Watch fitness
  wait on a plateau, then jump. Four teachers pass every stray word on, and mostly never get there.
model: elg
p_mutation: 0.001
stop: fitness
max_steps: 1_000_000
runs: 99
cases:
  - {name: once, k_learn: 1}
  - {name: four times, k_learn: 4}
  - {name: four teachers, teachers: 4}
compare: steps
