title: Where do words come from?
model: signaling
cases:
  - {name: two things, network: pair, rule: roth_erev, states: 2, max_steps: 1000}
  - {name: left alone, agents: 3, content: 5, gamma: 1/n, max_steps: 6000}
  - {name: punished, agents: 3, content: 5, gamma: 1/n, max_steps: 6000, changes: [{at: 3000, set: {beta: 1}}]}
  - {name: invention, agents: 3, invention: force, schedule: rounds, stop: perfect, max_steps: 20_000}
  - {name: village, network: lattice, agents: 400, content: 10, beta: 1, gamma: 1/n, max_steps: 600_000}
tour:
  - caption: One player sees one of two things and says a word. The other guesses. Each choice is a ball drawn from an urn.
    case: two things
    wait: true
    shows: expected_success == 0.5
  - caption: When the guess is right, both put back one more ball of the kind that they drew. That is all they ever do.
    to: 8
    seconds: 24
    wait: true
  - caption: Early luck feeds on itself. Nobody agreed on anything, yet each word now has a meaning.
    to: 1000
    seconds: 15
    panel: trends
    wait: true
    shows: perfect == 1
  - caption: The same players once more, and the words come out the other way round. Meaning is a convention.
    run: 2
    to: 1000
    seconds: 10
    wait: true
    shows: perfect == 1
  - caption: Does it always work? Here are three agents, three things and three words.
    case: left alone
    run: 1
    to: 500
    seconds: 12
  - caption: They are stuck. One word covers two things, which is called pooling. What would you change?
    to: 3000
    seconds: 6
    panel: languages
    wait: true
    shows: [pooling >= 2, expected_success < 0.8]
  - caption: On the right, a failure now costs a ball. The spare word gets another chance, and the pooling ends.
    versus: punished
    to: 6000
    seconds: 15
    wait: true
    shows: [perfect == 0, versus.perfect == 1]
  - caption: So far the words were given. These agents have none, only black balls. To draw one is to invent a word.
    case: invention
    run: 226
    to: 6
    seconds: 18
    wait: true
  - caption: Words crowd in, far more than there are things.
    to: 400
    seconds: 12
    panel: words
    shows: known_messages > 20
  - caption: Words that fail die out, and so do the black balls. Three words are left for three things.
    to: end
    seconds: 15
    panel: words
    wait: true
    shows: [known_messages == 3, force < 0.1]
  - caption: Four hundred agents, who talk only to their neighbours. Will they end up with one language?
    case: village
    run: 0
    panel: map
    zoom: true
    wait: true
  - caption: Dialects form, each as good as the next. On the borders, agents are torn between two.
    to: 600_000
    seconds: 30
    panel: map
    zoom: true
    wait: true
    shows: [languages > 3, learners < 400]
