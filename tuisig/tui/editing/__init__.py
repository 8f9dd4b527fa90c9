"""What can be typed or nudged: keys, values and steps."""
