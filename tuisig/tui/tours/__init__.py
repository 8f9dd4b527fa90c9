"""Captioned tours."""
