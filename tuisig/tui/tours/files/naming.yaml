title: Agreeing on a name
model: naming
agents: 1000
stop: consensus
max_steps: 50_000
cases:
  - {name: from scratch, max_steps: 100_000}
  - {name: 8% zealots, groups: {zealots: {share: 0.08, language: [mi], learns: false}, others: {language: [ku]}}}
  - {name: 11% zealots, groups: {zealots: {share: 0.11, language: [mi], learns: false}, others: {language: [ku]}}}
tour:
  - caption: A thousand agents need a name for one thing. Speakers invent names, and hearers collect them.
    to: 20_000
    seconds: 6
    panel: inventories
    shows: [distinct_words > 300, total_words > 8 * agents]
  - caption: When two share a name, they drop all their others. A few names get ahead.
    to: 45_000
    seconds: 5
    panel: vocabulary
    shows: total_words < peak_words / 2
  - caption: One of them wins, with nobody in charge.
    to: end
    seconds: 4
    panel: words
    shows: distinct_words == 1
  - caption: Now all say "ku", but for a few zealots who say "mi" and never change. On the left they are 8%, on the right 11%.
    case: 8% zealots
    versus: 11% zealots
    to: 15_000
    seconds: 6
    panel: words
    shows: [spread_zealots < 0.25, versus.spread_zealots < 0.25]
  - caption: At 8% they stay a minority. At 11% everyone tips.
    to: 50_000
    seconds: 7
    panel: words
    shows: [spread_zealots < 0.25, versus.spread_zealots == 1]
  - caption: The tipping point lies near one in ten.
    panel: words
