title: Stuck in pooling
notes: >-
  Small urns and lateral inhibition make agents commit too early. Watch one word come to cover two states,
  so that success sticks near 2/3. In the live view, press e and set beta to 1 to cure it.
model: signaling
content: 5
gamma: 1/n
max_steps: 20_000
watch: 1
runs: 200
criteria:
  stuck: expected_success < 0.8
