"""Learning rules: how an urn changes after a play. `library/` states each bundled rule in a few lines."""
