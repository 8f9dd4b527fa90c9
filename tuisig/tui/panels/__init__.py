"""The panels of the main screen. Each draws one frame on a canvas."""
