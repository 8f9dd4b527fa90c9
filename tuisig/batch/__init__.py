"""Runs whole experiments, here or on a cluster, into a store that survives interruptions."""
