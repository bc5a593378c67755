"""Ask a database a question aloud and get the rows, or an honest refusal."""
