title: A chain of translators
notes: >-
  The sender's word reaches the receiver only through relays, who each pass it on in words of their own.
  At first no word means anything, so nobody has anything to translate. Watch all links firm up together.
  This run with two relays is a lucky one: each relay makes it likelier that a chain stays at guessing
  for a long time. Press a to compare chains of 0 to 3 relays.
model: team
states: 2
senders: 1
max_steps: 100_000
sweep:
  relays: [0, 1, 2, 3]
watch_case: relays=2
watch: 31
watch_speed: 100
runs: 200
criteria:
  understood: expected_success > 0.9
