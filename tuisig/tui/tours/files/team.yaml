title: Two senders build a code
model: team
max_steps: 10_000
tour:
  - caption: Two senders see one of four states. Each has only two words, so neither can name it alone.
    to: 4
    seconds: 6
    panel: players
  - caption: The receiver has an urn for each pair of words. All three are rewarded together.
    to: 200
    seconds: 6
    panel: players
    shows: expected_success > 0.4
  - caption: The senders share out the work. Each splits the states in half, in a different way.
    to: 3000
    seconds: 8
    panel: code
    shows: expected_success > 0.9
  - caption: Together the two words carry nearly two bits, twice as much as either can.
    to: 10_000
    seconds: 5
    panel: trends
    shows: information > 1.8
