"""A database to a domain: types, keys, names and secrets."""
