title: A language that outlives all its speakers
notes: >-
  100 founders share one perfect language. After one lesson in ten, someone leaves and a newcomer arrives
  who knows nothing. Watch the veterans dwindle to none, while the founders' language lives on in agents
  who never met them. Press a to see faster turnover: once too many of the teachers are newcomers
  themselves, the language is lost.
model: elg
k_learn: 4
groups:
  founders: {language: [ku, mi, zo, ba, te], conviction: 1}
max_steps: 10_000
sweep:
  turnover: [0.1, 0.3, 0.6, 1]
watch_speed: 250
runs: 100
compare: spread_founders
