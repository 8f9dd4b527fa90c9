title: Skyrms's invention
notes: >-
  Each urn holds one black ball, and nothing ever dies out. Watch invention slow down as the urns fill,
  and success come with many synonyms.
model: signaling
invention: skyrms
network: pair
max_steps: 100_000
runs: 200
