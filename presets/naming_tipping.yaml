title: The tipping point
notes: >-
  Everyone says "ku", except a few zealots who say "mi" and never change. Below about a tenth of the population
  they stay a minority for ages. Here they are 11%: for a while little seems to happen, and then everyone tips.
  Try the case with 8% to see them fail.
model: naming
agents: 1000
stop: consensus
max_steps: 500_000
groups:
  zealots: {language: [mi], learns: false}
  others: {language: [ku]}
sweep:
  zealots.share: [0.06, 0.08, 0.09, 0.1, 0.11, 0.12, 0.15]
runs: 100
compare: spread_zealots
watch_case: zealots.share=0.11
watch_speed: 2000
