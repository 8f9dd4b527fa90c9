title: The Evolutionary Language Game
notes: >-
  Simulation 1 of the ELG paper. A hundred agents start with random associations, and students copy the
  fitter ones. Watch one language take over, mostly one with a gap or a homonym, so fitness stalls at 3 or 4 of 5.
model: elg
runs: 198
sweep:
  k_learn: [1, 4, 7, 10]
compare: [optimal, fitness]
