title: Win-stay, lose-inaction
notes: >-
  The simplest rule that always works: a choice that has succeeded once is kept for good, and failure changes
  nothing. Watch the urns lock, one lucky guess at a time. The last word takes longest, since both must hit on it by
  chance at once.
model: signaling
network: pair
rule: lock_in
stop: perfect
watch_case: states=4
watch_speed: 5
runs: 500
sweep:
  states: [2, 3, 4, 6, 8]
compare: steps
