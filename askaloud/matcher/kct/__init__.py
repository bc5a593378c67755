"""Keyword Classification Trees (Kuhn, 1993) for any labelled token sequences."""

from askaloud.matcher.kct.corpus import Corpus
from askaloud.matcher.kct.forest import Forest, dump, load
from askaloud.matcher.kct.sample import Sample
from askaloud.matcher.kct.tree import Tree

__all__ = ["Corpus", "Forest", "Sample", "Tree", "dump", "load"]
