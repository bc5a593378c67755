"""Words to a tagged sentence with typed values and spans."""
