q_learning:
  1500: perfect == 1
lock_in:
  300: converged == 1
win_stay:
  300: converged == 1
hybrid:
  500: converged == 1
minority:
  1000: spread_majority > 0.5
  60_000: spread_rebels == 1
hubs:
  150_000: spread_few > 0.9
