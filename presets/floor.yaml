title: A floor under the weights
notes: >-
  Lateral inhibition can wipe out a message that is needed later. Watch a small floor keep every option
  alive, so that runs escape from pooling.
model: signaling
content: 5
gamma: 1/n
max_steps: 20_000
runs: 200
sweep:
  min_balls: [0.05, 0]
criteria:
  stuck: expected_success < 0.8
compare: expected_success
