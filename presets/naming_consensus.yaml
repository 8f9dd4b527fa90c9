title: Time to consensus against population size
notes: >-
  1,000 agents must agree on a name for one thing, with nobody in charge. Watch their inventories swell with
  hundreds of invented words, until one word gets ahead and the rest collapse. As a batch, it shows that the steps
  to consensus and the peak of words both grow faster than the population.
model: naming
stop: consensus
max_steps: 10_000_000
sweep:
  agents: [30, 100, 300, 1000, 3000]
runs: 100
compare: [steps, peak_words]
watch_case: agents=1000
watch_speed: 2000
