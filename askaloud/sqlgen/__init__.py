"""Frames to SQL and rows, and example SQL back to frames."""
