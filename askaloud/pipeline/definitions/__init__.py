"""What an owner says that a word means. It is saved with the domain, and needs no training."""
