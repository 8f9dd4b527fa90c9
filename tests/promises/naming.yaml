naming_consensus:
  20_000: total_words > 10_000 and distinct_words > 400
  58_888: converged == 1 and distinct_words == 1
naming_tipping:
  15_000: spread_zealots < 0.2 and spread_others > 0.6
  43_112: converged == 1 and spread_zealots == 1
