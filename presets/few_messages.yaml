title: Too few messages, or too many
notes: >-
  Four states, and from two to eight messages. Watch success stop at m/4 when m messages are too few, here at
  75%, and information stay under log2(m) bits. Spare messages make pooling rare.
model: signaling
network: pair
states: 4
watch_case: messages=3
runs: 200
sweep:
  messages: [2, 3, 4, 8]
compare: information
