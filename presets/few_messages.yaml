title: Too few messages, or too many
notes: >-
  Four states, and from two to eight messages. Watch success stop at m/4 and information at log2(m) bits
  when messages are short, and spare messages make pooling rare.
model: signaling
network: pair
states: 4
runs: 200
sweep:
  messages: [2, 3, 4, 8]
compare: information
