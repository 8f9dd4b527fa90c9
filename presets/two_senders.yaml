title: Barrett's two-sender code
notes: >-
  Two senders see one of four states, but each has only two words, so neither can name it alone. Watch them
  share out the work: each comes to split the states in half, in a different way, and the receiver learns
  to read the two words together. About one team in four gets stuck with three states. Press n for another.
model: team
max_steps: 100_000
watch_speed: 100
runs: 200
criteria:
  code: expected_success > 0.8
