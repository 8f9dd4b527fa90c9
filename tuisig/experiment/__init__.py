"""From an experiment file to validated cases."""
