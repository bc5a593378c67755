"""Words to a tagged sentence with typed values and spans."""

from askaloud.parser.name_file import save_names
from askaloud.parser.parser import Parser

__all__ = ["Parser", "save_names"]
