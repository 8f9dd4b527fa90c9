# Scenes are described in tours.py.

invention:
  preset: invention
  scenes:
    - caption: Three agents have no words. One sees a state of the world, and another must guess which.
      to: 6
      seconds: 5
      panel: 5
    - caption: A black ball makes her invent a word. If the guess is right, both keep it.
      to: 40
      seconds: 5
      shows: [known_messages >= 3]
    - caption: Words crowd in, far more than there are states, and most plays still fail.
      to: 400
      seconds: 5
      panel: 4
      shows: [known_messages >= 15, expected_success < 0.5]
    - caption: Words that work gain balls. Their rivals lose theirs, and die out.
      to: 1500
      seconds: 6
      panel: 4
      shows: [known_messages < 10, expected_success > 0.7]
    - caption: Success rises, and the urge to invent fades.
      to: 2652
      seconds: 5
      panel: 3
      shows: [force < 0.1]
    - caption: A word for each state, shared by all. Nobody designed this language.
      to: 2652
      seconds: 4
      panel: 2
      shows: [perfect == 1]

noise:
  preset: elg_noise
  set:
    watch: 2
    p_mutation: 0.05
    max_steps: 16_000
    changes: [{at: 2000, set: {p_mutation: 0.01}}, {at: 12_000, set: {p_mutation: 0.001}}]
  scenes:
    - caption: A hundred agents learn names for five things from each other. With 5% noise, no language can hold.
      to: 2000
      seconds: 6
      shows: [fitness < 1.5]
    - caption: At 1% noise a language takes shape, though hardly two agents speak it quite alike.
      to: 12_000
      seconds: 8
      panel: 4
      shows: [fitness > 2.5, languages > 50]
    - caption: At 0.1% it sharpens. The noise before has kept it from settling on a homonym.
      to: 16_000
      seconds: 5
      panel: 3
      shows: [fitness > 4.5]
    - caption: Nearly five things out of five get across. Noise helps, in small doses.
      to: 16_000
      seconds: 4
      shows: [fitness > 4.75]

contact:
  preset: contact
  set: {cases: [], changes: [{at: 10_000, set: {bridges: 30}}]}
  scenes:
    - caption: Two islands of ten agents, with no way across. Each invents its own language.
      to: 9999
      seconds: 7
      panel: 2
      shows: [languages == 2, learners == 20]
    - caption: Thirty bridges open. Success drops, and agents pick up foreign words.
      to: 20_000
      seconds: 6
      panel: 2
      shows: [expected_success < 0.95, learners < 20]
    - caption: For each state, two words compete until one gives way.
      to: 44_000
      seconds: 7
      panel: 4
    - caption: The two languages have become one.
      to: 44_000
      seconds: 4
      panel: 5
      shows: [perfect == 1]

pooling:
  preset: pooling_cure
  set: {max_steps: 4000, cases: [], changes: [{at: 3000, set: {beta: 1}}]}
  scenes:
    - caption: These agents have three fixed words, and commit quickly to whatever works.
      to: 500
      seconds: 5
    - caption: They are stuck. One word covers two states, and nothing makes them try the spare one.
      to: 3000
      seconds: 5
      panel: 2
      shows: [pooling >= 2, expected_success < 0.8]
    - caption: Now failure is punished. The spare word comes back, and takes over one state.
      to: 4000
      seconds: 7
      panel: 4
    - caption: Every state has its own word.
      to: 4000
      seconds: 3
      panel: 2
      shows: [perfect == 1]
