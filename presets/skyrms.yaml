title: Skyrms's invention
notes: >-
  Each urn holds one black ball, and nothing ever dies out. Watch invention slow down as the urns fill: 11 words
  by play 1,000, and hardly another after. Success comes with many synonyms. Log time (l) shows the start best.
model: signaling
invention: skyrms
network: pair
max_steps: 100_000
watch_speed: 100
runs: 200
