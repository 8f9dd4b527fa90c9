"""Signaling games with urn learning, invention and extinction."""
