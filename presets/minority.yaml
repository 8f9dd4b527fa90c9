title: A minority tips a language
notes: >-
  Fifty agents share a language, but for some rebels who speak another and never learn. Watch 36% of them wear the
  majority down until it gives way. With 32% or fewer, as in the first cases, the old language holds.
model: signaling
agents: 50
content: 10
beta: 1
gamma: 1/n
coupling: 1
groups:
  rebels: {language: [mi, zo, ku], learns: false}
  majority: {language: [ku, mi, zo]}
stop: spread_rebels == 1
max_steps: 200_000
watch_case: rebels.share=0.36
watch_speed: 1000
runs: 20
sweep:
  rebels.share: [0.28, 0.32, 0.34, 0.36, 0.4]
