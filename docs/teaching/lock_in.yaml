title: Never change a winning word
model: signaling
network: pair
rule: lock_in
stop: perfect
runs: 4000
sweep:
  states: [2, 3]
