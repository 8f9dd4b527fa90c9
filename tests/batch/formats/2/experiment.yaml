# tuisig 0.1.0, numba 0.68.1, numpy 2.4.6, networkx 3.6.1
title: Format fixture
model: signaling
network: file
edges: edges.csv
stop: perfect
max_steps: 4000
changes: []
window: 50
states: 3
invention: none
messages: 3
schedule: random
rule: bush_mosteller
alpha: 1
new_balls: 1
revive: all
prior: null
payoff: null
receiver_payoff: null
noise: 0
memory: null
coupling: 0
dynamics: 2
test_every: null
edges_format: auto
edges_columns: null
exact_names: false
weighted: false
directed: false
groups: {}
turnover: 0
costs: null
watch: 0
runs: 3
seed: 1
cases:
  - name: fixed
  - {name: invented, invention: force, coupling: 1}
paired: false
criteria:
  good: expected_success > 0.9
compare: [steps]
record_every: 1000
record_runs: 2
