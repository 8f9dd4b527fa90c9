# tuisig 0.1.0, numba 0.68.1, numpy 2.4.6, networkx 3.6.1
# engine revision 03b5844ec613
model: signaling
network: pair
stop: perfect
max_steps: 600
changes: []
window: 50
invention: none
rule: bush_mosteller
content: 20
alpha: 1
beta: 0
gamma: 0
prior: null
payoff: null
receiver_payoff: null
noise: 0
runs: 3
seed: 1
sweep:
  states: [2, 3, 4]
watch: 0
record_every: 200
record_runs: 2
