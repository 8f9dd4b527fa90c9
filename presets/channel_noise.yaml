title: A noisy channel
notes: >-
  The receiver sometimes hears a random message. Watch the pair still find a signaling system, while success
  levels off under its ceiling of 1 - e + e/3.
model: signaling
network: pair
runs: 200
sweep:
  noise: [0.3, 0.1, 0]
criteria:
  signaling: perfect == 1
compare: expected_success
