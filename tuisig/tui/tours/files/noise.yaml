title: Noise in learning
model: elg
k_learn: 4
p_mutation: 0.05
changes: [{at: 2000, set: {p_mutation: 0.01}}, {at: 12_000, set: {p_mutation: 0.001}}]
max_steps: 16_000
watch: 2
tour:
  - caption: A hundred agents learn names for five things from each other. With 5% noise, no language can hold.
    to: 2000
    seconds: 6
    shows: [fitness < 1.5]
  - caption: At 1% noise a language takes shape, though hardly two agents speak it quite alike.
    to: 12_000
    seconds: 8
    panel: census
    shows: [fitness > 2.5, languages > 50]
  - caption: At 0.1% it sharpens. The noise before has kept it from settling on a homonym.
    to: 16_000
    seconds: 5
    panel: trends
    shows: [fitness > 4.5]
  - caption: Nearly five things out of five get across. Noise helps, in small doses.
    to: 16_000
    seconds: 4
    shows: [fitness > 4.75]
