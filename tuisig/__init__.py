"""Simulate how language emerges: signaling games and the Evolutionary Language Game."""
