title: Punishment cures pooling
notes: >-
  Most runs are stuck with one word for two states by play 1,000. From play 3,000 failure is punished.
  Watch the spare word come back into use, and success rise to 1.
model: signaling
content: 5
gamma: 1/n
max_steps: 6000
watch: 1
runs: 300
cases:
  - {name: punished, changes: [{at: 3000, set: {beta: 1}}]}
  - {name: left alone}
compare: expected_success
