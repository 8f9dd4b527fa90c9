elg_annealing:
  15_000: fitness < 3.2
  25_000: 4 < fitness < 4.6
  30_000: fitness > 4.9
elg_baldwin:
  10_000: mean_k_learn > 1 and fitness > 3.5
elg_genes:
  100_000: mean_p_mutation < 0.0001 and fitness > 4.5
elg_lattice:
  20_000: languages > 10
  100_000: languages < 5 and fitness > 4.4
elg_noise:
  10_000: fitness > 3.85
elg_nowak:
  200: converged == 1 and fitness == 3
elg_selection:
  2000: 3.9 < fitness <= 4
  10_000: 3.9 < fitness <= 4
elg_standard:
  3000: languages == 1 and 3 <= fitness <= 4
  10_000: languages == 1 and 3 <= fitness <= 4
elg_teachers:
  5000: 3.7 < fitness <= 4
  10_000: 3.7 < fitness <= 4
  20_000: converged == 1
