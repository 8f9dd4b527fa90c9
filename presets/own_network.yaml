title: A network from a file
notes: >-
  The 34 members of Zachary's karate club, read from an edge list. Watch parts of the club settle on
  languages of their own. To use your network, pass --set edges=FILE.
model: signaling
network: file
edges: karate_club.csv
invention: force
coupling: 1
stop: perfect
max_steps: 200_000
runs: 50
compare: languages
