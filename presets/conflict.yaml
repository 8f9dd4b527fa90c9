title: A conflict of interest
notes: >-
  The receiver is always paid for matching the state. Watch a sender who wants action 1 in state 2 as well
  stop telling those two apart, and a sender who always wants action 1 give nothing away.
model: signaling
network: pair
receiver_payoff: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
runs: 200
cases:
  - {name: partly opposed, payoff: [[1, 0, 0], [1, 0, 0], [0, 0, 1]]}
  - {name: always wants 1, payoff: [[1, 0, 0], [1, 0, 0], [1, 0, 0]]}
  - {name: common interest}
compare: expected_success
