"""Growing the forests that ship in the package, from many databases at once."""
