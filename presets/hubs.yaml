title: Hubs against the periphery
notes: >-
  On a scale-free network, one agent in ten speaks another language and never learns. Watch it sweep the map when
  those few are the hubs. In the other case they are scattered at random, and win over only a few neighbours.
model: signaling
network: scale_free
degree: 4
content: 10
beta: 1
gamma: 1/n
coupling: 1
groups:
  few: {share: 0.1, language: [mi, zo, ku], learns: false}
  many: {language: [ku, mi, zo]}
max_steps: 200_000
watch_speed: 5000
runs: 20
sweep:
  few.place: [hubs, random]
compare: spread_few
