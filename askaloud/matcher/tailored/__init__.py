"""The matcher whose trees are grown for one domain, with its columns as their labels."""
