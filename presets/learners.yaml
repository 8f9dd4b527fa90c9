title: Learners in a small population
notes: >-
  Figure 3 of "The Force of Innovation". Every agent both speaks and listens, for up to 10,000 rounds.
  Watch how few still learn a signaling system as the game grows, and how many end up pooling.
model: signaling
schedule: rounds
stop: settled
runs: 500
cases:
  - {name: 3 agents, agents: 3, max_steps: 60_000}
  - {name: 5 agents, agents: 5, max_steps: 200_000}
sweep:
  states: [2, 3, 4, 5, 6, 7, 8]
compare: learners
