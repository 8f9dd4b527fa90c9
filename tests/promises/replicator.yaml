replicator_basins:
  50: 0.66 < expected_success < 0.67
  200: 0.66 < expected_success < 0.67 and perfect == 0
replicator_mutation:
  200: 0.66 < expected_success < 0.67
  300: expected_success < 0.67
  400: perfect == 1
horn:
  100: perfect == 1 and expected_payoff > 0.92
