title: Punishment cures pooling
model: signaling
content: 5
gamma: 1/n
changes: [{at: 3000, set: {beta: 1}}]
max_steps: 4000
watch: 1
tour:
  - caption: These agents have three fixed words, and commit quickly to whatever works.
    to: 500
    seconds: 5
  - caption: They are stuck. One word covers two states, and nothing makes them try the spare one.
    to: 3000
    seconds: 5
    panel: languages
    shows: [pooling >= 2, expected_success < 0.8]
  - caption: Now failure is punished. The spare word comes back, and takes over one state.
    to: 4000
    seconds: 7
    panel: words
  - caption: Every state has its own word.
    to: 4000
    seconds: 3
    panel: languages
    shows: [perfect == 1]
