title: Basins of signaling and pooling
notes: >-
  Infinite populations of senders and receivers evolve: strategies that earn more spread. Only the start is random,
  and it decides the end. In the portrait most starts flow to one of the six signaling systems, and about 1 in 20 to
  pooling. This run is one of those: two states come to share a word, and success sticks at 2/3. The other cases
  have two states, where pooling needs a rare one.
model: replicator
max_steps: 200
runs: 2000
cases:
  - {name: three states}
  - {name: two states, states: 2}
  - {name: one state is rare, states: 2, prior: [4, 1]}
watch: 53
criteria:
  pooling: perfect == 0
