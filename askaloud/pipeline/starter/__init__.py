"""A first domain folder for a database that askaloud has never seen."""
