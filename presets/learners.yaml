title: Learners in a small population
notes: >-
  Figure 3 of "The Force of Innovation". Every agent both speaks and listens, for up to 10,000 rounds. Watch
  three agents settle on 7 states with none a learner of a signaling system, and two of them pooling. With 2
  states nine agents in ten learn one, and with 7 only one in ten.
model: signaling
schedule: rounds
stop: settled
watch_case: 3 agents, states=7
watch: 1
watch_speed: 500
runs: 500
cases:
  - {name: 3 agents, agents: 3, max_steps: 60_000}
  - {name: 5 agents, agents: 5, max_steps: 200_000}
sweep:
  states: [2, 3, 4, 5, 6, 7, 8]
compare: learners
