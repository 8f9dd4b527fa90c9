title: Evolution instead of learning
model: replicator
changes: [{at: 200, set: {mutation: 0.01}}]
max_steps: 500
watch: 48
tour:
  - caption: Nobody learns here. Players inherit their strategies, and those that earn more spread.
    run: 1
    to: 12
    seconds: 6
    panel: senders
  - caption: Each line is one random start. Most flow to one of the six signaling systems, like this one.
    to: 100
    seconds: 6
    panel: portrait
    zoom: true
    shows: perfect == 1
  - caption: This start is unlucky. Two states come to share a word, and success sticks at two in three.
    run: 48
    to: 199
    seconds: 6
    panel: means
    shows: [expected_success > 0.66, expected_success < 0.67]
  - caption: Now one in a hundred mutates. Mutants try the spare word, and it slowly gains a meaning.
    to: 500
    seconds: 8
    panel: trends
  - caption: A signaling system has taken over. A little mutation undoes pooling.
    seconds: 4
    panel: means
    shows: perfect == 1
