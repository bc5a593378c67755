"""Cross-validate each kind of KCT beside logistic regression and a CRF, and time growing at two sizes.

    python benchmarks/trees.py EXAMPLES.jsonl --db URL [--domain flights] [--folds 5] [--only forest,...]

Every learner sees the same tagged sentences and makes the matcher's decisions in the matcher's order. Only
the given examples are used: no templates, variations or meta-rules. The baseline needs the `peers` extra.
"""

import argparse
import time
from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from askaloud.core.domain import load_domain
from askaloud.matcher.kct import Corpus, Forest, Sample, Tree
from askaloud.matcher.tailored.decisions import decide_outline
from askaloud.matcher.tailored.inventory import Inventory
from askaloud.matcher.tailored.outline import NONE, REJECT
from askaloud.matcher.tailored.vocabulary import Vocabulary
from askaloud.training.learning import gather, tailored_lessons
from askaloud.training.tailored.lessons import word_sets
from askaloud.training.tailored.validation import in_folds


def token_features(tokens, at):
    """The usual features of a slot tagger: a window, and the bags of symbols on either side."""
    features = {}
    for other, symbols in enumerate(tokens):
        offset = other - at
        side = "left" if offset < 0 else "right" if offset else "here"
        places = [side, *[f"near {side}"] * (abs(offset) <= 4), *[str(offset)] * (abs(offset) <= 2)]
        features |= {f"{place}: {symbol}": 1.0 for place in places for symbol in symbols}
    return features


class Regression:
    def fit(self, samples, labels):
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression

        self.labels = sorted(set(labels))
        self.vectorizer = DictVectorizer()
        features = self.vectorizer.fit_transform(map(self.features, samples))
        if len(self.labels) > 1:
            self.model = LogisticRegression(C=30, max_iter=300).fit(features, labels)
        return self

    def probabilities(self, sample):
        if len(self.labels) == 1:
            return {self.labels[0]: 1.0}
        chances = self.model.predict_proba(self.vectorizer.transform([self.features(sample)]))[0]
        return dict(zip(self.model.classes_, chances, strict=True))

    @staticmethod
    def features(sample):
        bag = dict.fromkeys(sample.positions, 1.0)
        return bag if sample.focus is None else bag | token_features(sample.tokens, sample.focus)


class RoleCrf:
    """A chain over each sentence's spans. Its transitions stand in for the facts about earlier roles."""

    def fit(self, samples, labels):
        from sklearn_crfsuite import CRF

        chains = []
        for sample, label in zip(samples, labels, strict=True):
            last = chains[-1][-1][0] if chains else None
            if last is None or last.tokens != sample.tokens or last.focus >= sample.focus:
                chains.append([])
            chains[-1].append((sample, label))
        self.model = CRF(c1=0.02, c2=0.02, max_iterations=100).fit(
            [[self.features(sample, sample.focus) for sample, _ in chain] for chain in chains],
            [[label for _, label in chain] for chain in chains],
        )
        return self

    def probabilities(self, sample):
        spans = [at for at, symbols in enumerate(sample.tokens) if "<span>" in symbols]
        chain = self.model.predict_marginals_single([self.features(sample, at) for at in spans])
        return chain[spans.index(sample.focus)]

    @staticmethod
    def features(sample, at):
        facts = [fact for fact in sample.facts if not fact.startswith(("after", "just after", "repeats"))]
        return token_features(sample.tokens, at) | dict.fromkeys(facts, 1.0)


# Each makes the learner for the decision of a given name.
LEARNERS = {
    "single-symbol": lambda name: Tree(ordinals=False),
    "ordinals": lambda name: Tree(),
    "set-membership": lambda name: Tree(sets=True),
    "forest": lambda name: Forest(),
    "regression+crf": lambda name: RoleCrf() if name == "role" else Regression(),
}


def right_label(outline, name, sample):
    return (outline.whole if sample.focus is None else outline.uses[sample.focus]).get(name, NONE)


def decisions(outlines, vocabulary, inventory):
    """For each decision, its samples with their right labels."""
    found = defaultdict(list)

    def note(outline, name, sample, allowed):
        label = right_label(outline, name, sample)
        if allowed is None or len(allowed) > 1:
            found[name].append((sample, label))
        return label

    for outline in outlines:
        decide_outline(
            outline.sentence, vocabulary.symbols(outline.sentence), inventory, partial(note, outline)
        )
    return found


def mistakes(outline, models, vocabulary, inventory):
    """The decisions that the models get wrong, each given the right answers to the earlier ones."""
    wrong = set()

    def decide(name, sample, allowed):
        votes = models[name].probabilities(sample) if name in models else {NONE: 1.0}
        label = right_label(outline, name, sample)
        if max(allowed or votes, key=lambda option: votes.get(option, 0)) != label:
            wrong.add(name.split()[0])
        return label

    decide_outline(outline.sentence, vocabulary.symbols(outline.sentence), inventory, decide)
    return wrong


def cross_validate(learner, lessons, folds, vocabulary, inventory):
    errors, cases, seconds = Counter(), 0, 0.0
    for kept, held_out in in_folds(lessons, folds):
        taught = decisions([outline for _, outline in kept.taught], vocabulary, inventory)
        start = time.process_time()
        models = {name: learner(name).fit(*zip(*pairs, strict=True)) for name, pairs in taught.items()}
        seconds += time.process_time() - start
        for outline in held_out:
            wrong = mistakes(outline, models, vocabulary, inventory)
            errors.update([*wrong, *["any"] * bool(wrong)])
            cases += 1
    shares = (
        f"{100 - 100 * errors[name] / cases:.1f}" for name in ("any", "subject", "show", "global", "role")
    )
    return [*shares, f"{seconds / folds:.1f}"]


def growing_seconds(taught, times):
    """Equal samples cost nothing, so each copy gets a stray token of its own."""
    random = Random(0)
    tokens = sorted(
        {token for sample, _ in taught["subject"] for token in sample.tokens if "<span>" not in token}
    )
    strays = defaultdict(lambda: random.choice(tokens))
    seconds, corpora = 0.0, {}
    for pairs in taught.values():
        samples = tuple(
            Sample((*sample.tokens, strays[sample.tokens, copy]), sample.focus, sample.facts)
            for copy in range(times)
            for sample, _ in pairs
        )
        start = time.process_time()
        corpora = {samples: corpora.get(samples) or Corpus(samples)}
        Forest().fit(corpora[samples], [label for _, label in pairs] * times)
        seconds += time.process_time() - start
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("examples", type=Path)
    parser.add_argument("--db")
    parser.add_argument("--domain", default="flights")
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--only", default=",".join([*LEARNERS, "scaling"]), help="default: %(default)s")
    arguments = parser.parse_args()

    domain = load_domain(arguments.domain)
    _, lessons = tailored_lessons(gather(domain, [arguments.examples], arguments.db))
    own = [
        (e, o)
        for e, o in lessons.taught
        if e.place.startswith(arguments.examples.name) and o.subject != REJECT
    ]
    outlines = [outline for _, outline in own]
    vocabulary = Vocabulary.of(outlines, word_sets(domain), (), domain)
    inventory = Inventory.of(outlines, lessons.globals)
    print(f"{len(own)} examples; percent of sentences with no mistake\n")
    print("| Learner | All decisions | Subject | Attributes | Global constraints | Roles | CPU s to train |")
    print("| --- " * 7 + "|")
    chosen = arguments.only.split(",")
    for name in filter(LEARNERS.__contains__, chosen):
        row = cross_validate(
            LEARNERS[name], replace(lessons, taught=own), arguments.folds, vocabulary, inventory
        )
        print("| " + " | ".join([name, *row]) + " |", flush=True)
    if "scaling" in chosen:
        taught = decisions(outlines, vocabulary, inventory)
        once, tenfold = growing_seconds(taught, 1), growing_seconds(taught, 10)
        print(
            f"\nForests: {once:.1f} CPU s; ten times the examples: {tenfold:.1f} ({tenfold / once:.1f} times)"
        )


if __name__ == "__main__":
    main()
