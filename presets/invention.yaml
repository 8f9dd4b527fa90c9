title: Inventing a language
notes: >-
  Three agents start with no words at all. One sees a state of the world, and draws a ball from her urn for that
  state. The ball is a word, from which another must guess the state. A black ball makes her invent a word, and
  one that works is kept and gains balls.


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
