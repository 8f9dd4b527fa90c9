"""The parts of the main screen around its panels."""
