"""Records a tour with no terminal, as a GIF, an asciicast or a still."""
