title: Two languages meet
model: signaling
invention: force
coupling: 1
network: islands
agents: 20
changes: [{at: 10_000, set: {bridges: 30}}]
stop: perfect
max_steps: 200_000
tour:
  - caption: Two islands of ten agents, with no way across. Each invents its own language.
    to: 9999
    seconds: 7
    panel: map
    shows: [languages == 2, learners == 20]
  - caption: Thirty bridges open. Success drops, and agents pick up foreign words.
    to: 20_000
    seconds: 6
    panel: map
    shows: [expected_success < 0.95, learners < 20]
  - caption: For each state, two words compete until one gives way.
    to: 44_000
    seconds: 7
    panel: words
  - caption: The two languages have become one.
    to: 44_000
    seconds: 4
    panel: languages
    shows: [perfect == 1]
