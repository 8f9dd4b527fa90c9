title: Win-stay, lose-randomize
notes: >-
  A choice that works is kept, and a failure wipes the urn clean. Watch words being won and lost again, until by luck
  all three hold at once. With a patience of two failures, a language comes twice as fast on
  average: press a to see.
model: signaling
network: pair
rule: win_stay
stop: perfect
watch_speed: 5
runs: 500
sweep:
  patience: [1, 2, 3]
compare: steps
