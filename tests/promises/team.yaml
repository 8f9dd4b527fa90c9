two_senders:
  3000: expected_success > 0.9 and information > 1.5  # more than the one bit that a sender has
translators:
  4000: expected_success > 0.9
