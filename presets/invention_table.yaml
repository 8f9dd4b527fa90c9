title: How long invention takes
notes: >-
  Table 1 of "The Force of Innovation": plays until every agent's last 50 plays have succeeded. There is a cliff
  near 7 states for 3 agents and 5 states for 5. Watch the lexicon run away past it, with success near chance:
  each failure feeds every known word, so few die out. Setting revive to sender holds that off.
model: signaling
invention: force
schedule: rounds
stop: success
max_steps: 500_000
watch_case: agents=5, states=6
runs: 100
sweep:
  agents: [3, 5]
  states: [2, 3, 4, 5, 6, 7, 8]
