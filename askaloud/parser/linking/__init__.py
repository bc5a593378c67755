"""Links from a sentence's words to the tables, columns, stored values and terms that they may mean."""
