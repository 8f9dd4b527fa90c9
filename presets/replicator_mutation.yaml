title: Mutation removes pooling
notes: >-
  This run is one of the few that get stuck in pooling, with success at 2/3. From generation 200 on, 1% of each
  population mutates to a random strategy. Mutants try the unused word zo. Watch it gain a meaning, slowly at first,
  until a signaling system takes over.
model: replicator
max_steps: 1500
runs: 2000
cases:
  - {name: mutation, changes: [{at: 200, set: {mutation: 0.01}}]}
  - {name: no mutation}
watch: 48
criteria:
  pooling: perfect == 0
compare: pooling
