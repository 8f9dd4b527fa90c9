title: Parents, role models or anyone
notes: >-
  The three kinds of learning of Nowak, Plotkin and Krakauer, with whole generations replaced at once. Watch
  random learning drift to a random language, here of fitness 3 and on average 3.36, while learning from the fit
  does better.
model: elg
update: generation
sampling: multinomial
stop: absorbed
max_steps: 20_000
watch_case: random
watch: 2
runs: 200
cases:
  - {name: parental, k_learn: 4}
  - {name: role models, teachers: 4}
  - {name: random, selection: uniform}
compare: fitness
