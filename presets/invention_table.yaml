title: How long invention takes
notes: >-
  Table 1 of "The Force of Innovation": plays until every agent's last 50 plays have succeeded. Watch the
  cliff near 7 states for 3 agents and 5 states for 5. Past it, each failure feeds every known word, none
  dies out, and the lexicon runs away. Setting revive to sender holds that off.
model: signaling
invention: force
schedule: rounds
stop: success
max_steps: 500_000
runs: 100
sweep:
  agents: [3, 5]
  states: [2, 3, 4, 5, 6, 7, 8]
