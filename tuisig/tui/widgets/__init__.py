"""The parts of the screens, other than panels."""
