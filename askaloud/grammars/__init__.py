"""pynini grammars: one class a file, one folder a language."""
