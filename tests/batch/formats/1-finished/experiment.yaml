# tuisig 0.1.0, numba 0.68.1, numpy 2.4.6, networkx 3.6.1
# engine revision 03b5844ec613
model: signaling
min_balls: 0.5
changes: [{at: 500, set: {beta: 1}}]
max_steps: 1000
degree: 8
stop: never
window: 50
states: 3
invention: none
messages: 3
schedule: random
rule: bush_mosteller
content: 20
alpha: 1
beta: 0
gamma: 0
prior: null
payoff: null
receiver_payoff: null
noise: 0
coupling: 0
runs: 3
seed: 1
sweep:
  network: [complete, ring]
watch: 0
record_runs: 1
