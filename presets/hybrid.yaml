title: Win-stay, lose-reinforce
notes: >-
  A choice that works is kept, but after a failure all past rewards count again. Watch it find four words in a few
  hundred plays at most. The other cases are the two rules that it is made of: win-stay forgets too much, and
  Roth-Erev too little.
model: signaling
network: pair
states: 4
stop: perfect
max_steps: 20_000
watch_speed: 10
runs: 200
sweep:
  rule: [hybrid, win_stay, roth_erev]
compare: steps
