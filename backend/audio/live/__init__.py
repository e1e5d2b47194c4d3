"""A microphone's stream, cut into turns."""
