"""Runs simulations off the screen's thread, and turns them into frames."""
