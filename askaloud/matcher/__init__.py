"""A tagged sentence to a frame, by Keyword Classification Trees and meta-rules."""
