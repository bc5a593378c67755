"""Storage, errors and forking: plumbing that knows nothing of questions."""
