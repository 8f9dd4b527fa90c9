title: Inventing a language
notes: >-
  Three agents start with no words at all. For each state of the world, each has an urn: a jar of balls with words on
  them. One sees a state, draws a ball at random and says its word; another must guess the state. A word that works
  gains balls, and so comes up more often. At first all balls are black, which means "invent a word".


  Watch over 20 words crowd in, then die out until one is left for each state, while the force of innovation
  (the black balls) falls nearly to 0. Nearly all other runs stop with a spare word still fading. This is
  Figures 4 and 5 of "The Force of Innovation".
model: signaling
invention: force
schedule: rounds
stop: perfect
max_steps: 20_000
watch: 226
runs: 200
