bush_mosteller:
  500: pooling == 1 and expected_success < 0.76
  1000: pooling == 1 and expected_success < 0.76
channel_noise:
  2000: perfect == 1 and 0.79 < expected_success < 0.801
conflict:
  2000: pooling == 1 and 0.9 < information < 0.92
contact:
  9999: languages == 2 and learners == 20
  44_000: perfect == 1
dialects:
  100_000: languages >= 3
  300_000: languages >= 4 and 200 < learners < 350
few_messages:
  3000: 0.74 < expected_success <= 0.75 and 1.3 < information < 1.585
floor:
  1000: pooling >= 1
  2000: perfect == 1
forgetting:
  200: 0.7 < expected_success < 0.8
  500: perfect == 1
invention:
  400: known_messages > 20
  3000: converged == 1 and perfect == 1 and known_messages == 3 and force < 0.1
invention_table:
  2000: known_messages < 50
  25_000: known_messages > 70 and expected_success < 0.25
learners:
  20_000: converged == 1 and learners == 0 and pooling == 2
learners_punished:
  5000: converged == 1 and learners == 3
memory:
  5000: known_messages > 15 and expected_success < 0.4
networks:
  80_000: perfect == 1
own_network:
  20_000: languages >= 2 and learners >= 20
pooling:
  500: pooling >= 2
  2000: pooling >= 2 and 0.6 < expected_success < 0.75
pooling_cure:
  1000: pooling >= 2
  3000: pooling >= 2
  4000: perfect == 1 and expected_success > 0.99
populations:
  20_000: known_messages > 40 and expected_success < 0.35
priors:
  2000: 0.89 < expected_success <= 0.9 and information < 0.05
roth_erev:
  1000: pooling == 1
  5000: pooling == 1 and 0.73 < expected_success < 0.75
skyrms:
  1000: known_messages == 11
  5000: known_messages <= 12 and expected_success > 0.95
small_worlds:
  100_000: languages >= 4
  200_000: languages >= 4 and learners > 120
