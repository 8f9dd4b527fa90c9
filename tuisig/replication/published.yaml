# Each entry is a figure, table or simulation of a paper. claims.py says what the keys mean.

figure2:
  paper: innovation
  title: "Figure 2: how often a pair fails"
  readings: [{inhibit: urn}, {inhibit: across}]
  fitted: "inhibit: across, the closest of about 20 readings of lateral inhibition"
  studies:
    - {preset: roth_erev, runs: 500, full: 10_000, any_reading: true}
    - <<: &pairs {preset: bush_mosteller, runs: 4000, full: 100_000}
      set: {cases: [{name: plain}, {name: with punishment, gamma: 1/n, beta: 1}]}
      any_reading: true
    - <<: *pairs
      set: {cases: [{name: inhibition, gamma: 1/n}]}
  claims:
    - title: Roth-Erev (Barrett)
      any_reading: true
      where: {rule: roth_erev}
      <<: &failures {column: failed, by: states, paper_runs: 100_000, rounding: 0.0005}
      published: {2: 0, 3: 0.096, 4: 0.219, 8: 0.594}
      fitted: the failure threshold of 0.875
      reason: The paper gives no criterion; ours also counts the few runs with 2 states that are still learning.
    - title: Bush-Mosteller
      any_reading: true
      where: {name: plain}
      <<: *failures
      published: {2: 0, 3: 0.028, 4: 0.085, 8: 0.418}
      fitted: the run length of 10,000
      reason: The paper gives neither criterion nor run length, and both move these rates.
    - title: With lateral inhibition
      where: {name: inhibition}
      <<: *failures
      published: {2: 0, 3: 0.025, 4: 0.07, 8: 0.315}
      fitted: the run length of 10,000
      reason: Under the stated rule, inhibition locks pooling in early.
      fitted_reason: With 8 states, inhibition across urns helps less than the paper reports.
    - title: Inhibition fails less often
      kind: above
      column: failed
      where: {name: plain}
      against: {name: inhibition}
      by: states
      published: {3: 0, 4: 0, 8: 0}
      reason: Under the stated rule, inhibition locks pooling in early.
      fitted_reason: With 4 states, inhibition across urns makes little difference.
    - title: It does if failure is punished too
      is_ours: true
      any_reading: true
      kind: above
      column: failed
      where: {name: plain}
      against: {name: with punishment}
      by: states
      published: {3: 0, 4: 0, 8: 0}

figure3:
  paper: innovation
  title: "Figure 3: learners on a complete network"
  studies:
    - {preset: learners, runs: 500, full: 2000}
  claims:
    - title: 3 agents, runs with no learner
      <<: &split
        column: learners
        where: {agents: 3}
        by: states
        paper_runs: 500
        rounding: 0.005
        reason: Our runs end with all or none far more often; the paper's split needs an earlier stop and a looser learner.
      equals: 0
      published: {2: 0.05, 3: 0.12, 4: 0.17, 5: 0.38, 6: 0.52, 7: 0.62, 8: 0.76}
    - title: 3 agents, runs with 1 learner
      <<: *split
      equals: 1
      published: {2: 0.04, 3: 0.15, 4: 0.29, 5: 0.36, 6: 0.34, 7: 0.32, 8: 0.22}
    - title: 3 agents, runs with 2 learners
      <<: *split
      equals: 2
      published: {2: 0.08, 3: 0.41, 4: 0.38, 5: 0.22, 6: 0.12, 7: 0.05, 8: 0.02}
    - title: 3 agents, runs with 3 learners
      <<: *split
      equals: 3
      published: {2: 0.83, 3: 0.32, 4: 0.15, 5: 0.05, 6: 0.02, 7: 0, 8: 0}
    - title: 3 agents, share who learn
      <<: &learners {column: learners, per: agents, by: states, paper_runs: 500, rounding: 0.0005}
      where: {agents: 3}
      published: {2: 0.897, 3: 0.645, 4: 0.503, 5: 0.31, 6: 0.211, 7: 0.143, 8: 0.087}
      reason: The paper's curve needs an earlier stop and a looser learner than it defines.
    - title: 5 agents, share who learn
      <<: *learners
      where: {agents: 5}
      published: {2: 0.983, 3: 0.783, 4: 0.486, 5: 0.352, 6: 0.23, 7: 0.132, 8: 0.08}
      reason: The paper's curve needs an earlier stop and a looser learner than it defines.

footnote5:
  paper: innovation
  title: "Footnote 5: punishment and inhibition among 3 agents"
  studies:
    - {preset: learners_punished, runs: 500, full: 2000}
  claims:
    - title: They can help with 2 states
      <<: &more_learners {kind: above, column: learners, by: states}
      where: {name: both}
      against: {name: plain}
      published: {2: 0}
    - title: Inhibition harms larger games
      <<: *more_learners
      where: {name: plain}
      against: {name: inhibition}
      published: {3: 0, 4: 0, 6: 0}
    - title: Punishment harms larger games
      <<: *more_learners
      where: {name: plain}
      against: {name: punishment}
      published: {3: 0, 4: 0, 6: 0}
    - title: Both together harm larger games
      <<: *more_learners
      where: {name: plain}
      against: {name: both}
      published: {3: 0, 4: 0, 6: 0}
      reason: With both, a failure feeds the unused messages, which breaks pooling up.

table1:
  paper: innovation
  title: "Table 1: plays until success, with invention"
  readings: [{revive: all}, {revive: sender}]
  studies:
    - {preset: invention_table, set: {sweep: {agents: [3, 5], states: [2, 3, 4]}}, runs: 400, full: 2000}
    - {preset: invention_table, set: {sweep: {agents: [3, 5], states: [5, 6, 7, 8]}}, runs: 16, full: 200}
  claims:
    - title: 3 agents, mean plays
      <<: &plays
        column: steps
        by: states
        paper_runs: 100
        reason: The paper leaves open what its steps count, how success is averaged, and whether an empty action revives.
      where: {agents: 3}
      published: {2: 1052, 3: 2120, 4: 4064, 5: 9640, 6: 21712, 7: 136110}
    - title: 5 agents, mean plays
      <<: *plays
      where: {agents: 5}
      published: {2: 2093, 3: 5080, 4: 18053, 5: 192840}
    - title: 3 agents, none converge
      <<: &stuck
        column: converged
        by: states
        paper_runs: 100
        reason: When only sender urns revive, the lexicon does not run away so soon.
      where: {agents: 3}
      published: {8: 0}
    - title: 5 agents, none converge
      <<: *stuck
      where: {agents: 5}
      published: {6: 0, 7: 0, 8: 0}
    - title: Converged runs share one language
      column: perfect
      only: converged == 1
      where: {agents: 3}
      by: states
      paper_runs: 100
      published: {2: 1, 3: 1, 4: 1}
      reason: The stop fires after 50 successes in a row, often before the last urns are firm.

figure4:
  paper: innovation
  title: "Figures 4 and 5: one run with invention"
  drawing: invention_run
  studies:
    - preset: invention
      set: {stop: never, max_steps: 7200, record_every: 6, record_runs: 1000}
      runs: 200
      full: 1000
  claims:
    - title: Most messages
      <<: &one_run {kind: largest, paper_runs: 1}
      column: most_messages
      published: 21
    - {<<: *one_run, title: Round from which all is settled, column: settling_round, published: 312}
    - {<<: *one_run, title: Correlation of utility and force, column: mirroring, published: -0.91}
    - title: Lowest utility
      is_ours: true
      <<: *one_run
      column: lowest_utility
      published: -0.32
      fitted: the window of 50, read off this figure
    - title: Force at round 20
      is_ours: true
      <<: *one_run
      column: early_force
      published: 2.9
      fitted: the content of 10, read off this figure
      reason: Black balls fall faster in the published run; we know no reason.

elg1:
  paper: elg
  title: "Simulation 1: no noise"
  drawing: fitness_runs
  readings: &retain [{retain: all}, {retain: last}]
  fitted: &inferred "retain: last, the best of about 200 readings of the paper"
  studies:
    - {preset: elg_standard, runs: 1000, full: 5000}
  claims:
    - title: Runs that end optimal
      column: optimal
      by: k_learn
      paper_runs: 198
      published: {1: 0.0909, 4: 0.0354, 7: 0.0455, 10: 0.0657}
      <<: &rounds_add_up
        reason: The paper's numbers fit a model in which further rounds have no effect.
        fitted_reason: ""
    - title: All runs absorb
      column: absorbed
      by: k_learn
      paper_runs: 198
      published: {1: 1, 4: 1, 7: 1, 10: 1}
      reason: A few runs still hold two equally good languages at lesson 10,000.

elg2:
  paper: elg
  title: "Simulation 2: noise"
  drawing: fitness_runs
  readings: *retain
  fitted: *inferred
  studies:
    - {preset: elg_noise, runs: 200, full: 2000}
    - {preset: elg_noise, set: {sweep: {p_mutation: [0, 0.002, 0.003, 0.005]}}, runs: 200, full: 2000}
  claims:
    - title: Fitness rounds to 1, and to 4 or 5
      kind: within
      column: fitness
      by: p_mutation
      published: {0.05: [0.5, 1.5], 0.0001: [3.5, 5]}
    - title: Noise from which fitness is below that without noise
      kind: crossing
      column: fitness
      across: p_mutation
      published: [0.001, 0.01]
      reason: Four rounds that add up let in four times the noise.
      fitted_reason: ""

elg3:
  paper: elg
  title: "Simulation 3: taught once or four times"
  readings: *retain
  fitted: *inferred
  studies:
    - &once {preset: elg_teachers, set: {cases: [{name: once}, {name: four times, k_learn: 4}]}, runs: 300, full: 2000}
  claims:
    - title: Longest of 99 runs
      kind: largest
      <<: &lessons {column: steps, paper_runs: 99, <<: *rounds_add_up}
      by: k_learn
      published: {1: 376950, 4: 215290}
    - {<<: *lessons, title: Shapiro-Wilk W, kind: normality, by: k_learn, published: {1: 0.7407, 4: 0.8709}}
    - {<<: *lessons, title: "No difference: Mann-Whitney p", kind: test, where: {name: once}, against: {name: four times}, published: 0.08562}

elg4:
  paper: elg
  title: "Simulation 4: four teachers"
  readings: *retain
  fitted: *inferred
  studies:
    - *once
    - &teachers {preset: elg_teachers, set: {cases: [{name: four teachers, teachers: 4}]}, runs: 60, full: 500}
  claims:
    - title: Longest of 99 runs
      <<: *lessons
      kind: largest
      where: {name: four teachers}
      published: 298910
    - title: "No different from one teacher: p"
      <<: *lessons
      kind: test
      where: {name: four teachers}
      against: {name: four times}
      published: 0.6778

elg5:
  paper: elg
  title: "Simulation 5: k_learn evolves"
  readings: *retain
  fitted: *inferred
  studies:
    - {preset: elg_baldwin, runs: 300, full: 2000}
    - *once
    - *teachers
  claims:
    - title: Longest of 100 runs
      <<: &evolving {column: steps, paper_runs: 100, where: {k_learn: 0}, <<: *rounds_add_up}
      kind: largest
      published: 361590
    - {<<: *evolving, title: "Slower than k = 1: one-sided p", kind: test, one_sided: true, against: {name: once}, published: 0.001773}
    - {<<: *evolving, title: "No different from k = 4: p", kind: test, against: {name: four times}, published: 0.1646}
    - {<<: *evolving, title: "No different from four teachers: p", kind: test, against: {name: four teachers}, published: 0.3722}
    - title: Final mean k
      <<: &final_k
        <<: *evolving
        column: mean_k_learn
        rounding: 0.005
        reason: The paper does not say what k = 0 does, and no reading that we tried gives its mean k.
        fitted_reason: null
      published: 3.57
    - {<<: *final_k, title: "In runs under 10,000 lessons", only: steps < 10000, published: 1.92}
    - {<<: *final_k, title: In the longer runs, only: steps >= 10000, published: 3.73}

nowak:
  paper: nowak
  title: Three kinds of learning
  studies:
    - {preset: elg_nowak, runs: 200, full: 2000}
  claims:
    - title: Parental learning beats random learning
      <<: &beats_random {kind: above, column: fitness, against: {name: random}, published: 0}
      where: {name: parental}
    - {<<: *beats_random, title: Role models beat random learning, where: {name: role models}}
