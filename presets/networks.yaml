title: Invention on four networks
notes: >-
  64 agents invent words. With coupling, watch the hubs of a scale-free network spread one language, while the
  ring and the small world keep dialects. Without it, success stays near chance on all but the ring.
model: signaling
invention: force
agents: 64
stop: perfect
max_steps: 1_000_000
watch_speed: 2000
runs: 20
sweep:
  coupling: [1, 0]
  network: [scale_free, small_world, lattice, ring]
compare: expected_success
