title: Two languages meet
notes: >-
  Two islands of ten each invent a language, and bridges open at play 10,000. Watch 30 bridges merge the two,
  mostly into a mix of both vocabularies, while across 10 bridges the border holds.
model: signaling
invention: force
coupling: 1
network: islands
agents: 20
stop: perfect
max_steps: 200_000
watch_speed: 1000
runs: 100
cases:
  - {name: 30 bridges, changes: [{at: 10_000, set: {bridges: 30}}]}
  - {name: 10 bridges, changes: [{at: 10_000, set: {bridges: 10}}]}
compare: languages
