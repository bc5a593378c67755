"""Names that a database lacks, but that are of a kind with those it has.

Somebody who can ask about Boston may ask about Austin. Unless the recognizer expects that, it hears Boston.
"""

from collections.abc import Iterable

import numpy as np

from askaloud.grammars.lexicon import has_lexicon, load_lexicon
from askaloud.recognizer.language_model import Members

# Cosines with a class's centre. For ten cities, the 300th nearest word has 0.46 and is still a place.
LEAST_LIKENESS = 0.42
MOST_KINDRED = 800  # for all classes together: the more there are, the less likely is each
MOST_SAMPLED = 200  # members of a class, which are enough to find its centre
LEAST_MEMBERS = 2  # one word's neighbours are its synonyms, not others of its kind
UNLISTED_LIKENESS = 0.3  # a word that the dictionary lacks may be a town or a firm, but is mostly a surname


def likeness_to_a_name(word: str, language: str) -> float:
    """1 for a place, and 0 for an ordinary word. The language must have a lexicon."""
    if len(word) <= 2 or not word.isalpha():
        return 0
    form = load_lexicon(language).form(word)
    return float(form.sort == "place") if form.bases else UNLISTED_LIKENESS


def kindred_words(classes: Iterable[Members], language: str) -> list[str]:
    if not has_lexicon(language):
        return []
    lexicon, centres = load_lexicon(language), []
    for members in classes:
        words = [phrase for phrase in members if " " not in phrase and len(phrase) > 2][:MOST_SAMPLED]
        vectors = [vector for word in words if (vector := lexicon.vector(word)).any()]
        if len(vectors) >= LEAST_MEMBERS:
            centre = np.sum(vectors, axis=0)
            centres.append(centre / np.linalg.norm(centre))
    return lexicon.nearest(np.array(centres), LEAST_LIKENESS)[:MOST_KINDRED] if centres else []
