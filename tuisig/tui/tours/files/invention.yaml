title: Inventing a language
model: signaling
invention: force
schedule: rounds
stop: perfect
max_steps: 20_000
watch: 226
tour:
  - caption: Three agents have no words. One sees a state of the world, and another must guess which.
    to: 4
    seconds: 5
    panel: plays
  - caption: A black ball makes her invent a word. If the guess is right, both keep it.
    to: 30
    seconds: 5
    shows: [known_messages >= 3]
  - caption: Words crowd in, far more than there are states, and most plays still fail.
    to: 400
    seconds: 5
    panel: words
    shows: [known_messages >= 15, expected_success < 0.5]
  - caption: Words that work gain balls. Their rivals lose theirs, and die out.
    to: 1600
    seconds: 6
    panel: words
    shows: [known_messages < 10, expected_success > 0.7]
  - caption: Success rises, and the urge to invent fades.
    to: 2046
    seconds: 5
    panel: trends
    shows: [force < 0.1]
  - caption: A word for each state, shared by all. Nobody designed this language.
    to: 2046
    seconds: 4
    panel: languages
    shows: [perfect == 1, known_messages == 3]
