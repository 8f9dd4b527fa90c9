title: Choosing teachers
notes: >-
  Which way of choosing teachers, and of being taught, reaches the best language in the fewest acts of pointing
  (ostensions)? Watch tournaments and ranks settle within a few thousand lessons, for better or worse, and then
  never move again. The roulette wheel is slower, but always gets there.
model: elg
sampling: multinomial
p_mutation: 0.001
stop: fitness
max_steps: 1_000_000
watch_speed: 200
runs: 100
cases:
  - {name: once}
  - {name: four times, k_learn: 4}
  - {name: four teachers, teachers: 4}
sweep:
  selection: [tournament, rank, roulette]
compare: ostensions
