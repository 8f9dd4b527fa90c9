"""The Evolutionary Language Game."""
