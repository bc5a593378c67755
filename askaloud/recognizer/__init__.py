"""Audio to N-best word strings."""
