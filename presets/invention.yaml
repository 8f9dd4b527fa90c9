title: Inventing a language
notes: >-
  Three agents start with no words at all. A black ball makes the sender invent one, and a word that works
  is kept. Watch about 25 words crowd in, then die out until one is left for each state, while the force of
  innovation falls to 0. This is Figures 4 and 5 of "The Force of Innovation".
model: signaling
invention: force
schedule: rounds
stop: perfect
max_steps: 20_000
runs: 200
