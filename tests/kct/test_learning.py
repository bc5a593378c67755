import itertools
import random
import re
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askaloud.matcher.kct import Corpus, Forest, Sample, Tree, dump, load
from askaloud.support.errors import DomainError

LEARNERS = {"single": Tree, "sets": lambda: Tree(sets=True), "forest": Forest}
every_learner = pytest.mark.parametrize("learner", LEARNERS.values(), ids=LEARNERS)


def strings(seed, count):
    chance = random.Random(seed)
    return ["".join(chance.choices("abcdefgh", k=chance.randint(0, 8))) for _ in range(count)]


def marked(text, focus, facts=()):
    return Sample(tuple((letter,) for letter in text), focus, frozenset(facts))


def accuracy(model, samples, labels):
    return sum(model.predict(s) == label for s, label in zip(samples, labels, strict=True)) / len(labels)


@every_learner
@pytest.mark.parametrize("rule", ["a", "^a", "a$", "a.*b", "^[^a]*ab", "a|b"])
def test_a_pattern_is_learnt(learner, rule):
    def cases(texts):
        return [list(text) for text in texts], [str(bool(re.search(rule, text))) for text in texts]

    model = learner().fit(*cases(strings(1, 800)))
    assert accuracy(model, *cases(strings(2, 300))) >= 0.92


@every_learner
def test_a_substring_is_classified_by_its_context_and_the_facts(learner):
    def cases(texts):
        samples, labels = [], []
        for text, fact in zip(texts, itertools.cycle("xy")):
            for focus in range(len(text)):
                samples.append(marked(text, focus, fact))
                labels.append(fact if text[:focus].endswith("a") else "b" * (text[focus] == "b"))
        return samples, labels

    assert accuracy(learner().fit(*cases(strings(1, 200))), *cases(strings(2, 80))) >= 0.99


def test_ordinal_questions_count_from_either_end():
    cases = [(text, at) for text in strings(1, 1500) for at, letter in enumerate(text) if letter in "ab"]
    samples = [marked(text.replace("b", "a"), at) for text, at in cases]
    labels = [str(sum(letter in "ab" for letter in text[at:]) == 3) for text, at in cases]
    assert Tree().fit(samples, labels).to_text().startswith("if FOCUS is a no. 3 from the end: True")
    assert "FOCUS is" not in Tree(ordinals=False).fit(samples, labels).to_text()


def test_synonyms_form_a_set_that_is_then_partitioned():
    kinds = {"oak": "tree", "elm": "tree", "yew": "tree", "cat": "-", "dog": "-", "hen": "-", "ox": "-"}
    samples = [[first, word] for first in "abcdefgh" for word in kinds]
    labels = ["hedge" if word == "yew" and first < "d" else kinds[word] for first, word in samples]
    tree = Tree(sets=True, prune=False).fit(samples, labels)
    assert tree.explain(["h", "oak"])[:2] == ["<+ M({elm, oak, yew}) +>? yes", "<+ M(yew) +>? no"]
    assert accuracy(tree, samples, labels) == 1


@pytest.mark.parametrize("rule", ["^[^a]*a[^a]*$", "^[^a]*aa[^a]*$", "a.+a"])
def test_one_question_tells_unique_twin_and_distant_symbols_apart(rule):
    texts = strings(3, 600)
    tree = Tree().fit([list(text) for text in texts], [str(bool(re.search(rule, text))) for text in texts])
    assert len(list(tree.root.walk())) == 3


def test_pruning_cuts_what_only_fits_noise():
    texts, chance = strings(1, 400), random.Random(5)
    samples, labels = [list(t) for t in texts], [str(("a" in t) != (chance.random() < 0.1)) for t in texts]
    full, pruned = Tree(prune=False).fit(samples, labels), Tree().fit(samples, labels)
    assert len(list(pruned.root.walk())) * 3 < len(list(full.root.walk()))
    assert pruned.to_text().startswith("if <+ M(a) +>")


labelled = st.lists(st.tuples(st.text("abc", min_size=1, max_size=6), st.sampled_from("xyz")), min_size=1)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(labelled, st.booleans(), st.booleans())
def test_training_samples_reach_the_leaves_that_counted_them(cases, sets, focused):
    samples = [marked(text, len(text) // 2 if focused else None) for text, _ in cases]
    tree = Tree(sets=sets, lengths=True, prune=False).fit(samples, [label for _, label in cases])
    reached = [tree.root.path(sample)[-1] for sample in samples]
    assert all(leaf.value.sum() == reached.count(leaf) for leaf in reached)
    assert len(tree.to_text().splitlines()) >= len(set(reached))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(labelled, st.booleans())
def test_the_packed_forest_agrees_with_its_trees(cases, focused):
    samples = [marked(text, len(text) // 2 if focused else None, text[0]) for text, _ in cases]
    forest = Forest(trees=4, least_gain=0.01).fit(samples, [label for _, label in cases])
    for sample in samples:
        walked = [tree.root.path(sample)[-1].value for tree in forest.trees]
        assert forest.packed.tree_scores(sample).tolist() == walked


@every_learner
def test_probabilities_follow_the_weights(learner):
    model = learner().fit([["a"]] * 4 + [["b"]] * 2, list("xxyyyy"), [45, 45, 5, 5, 50, 50])
    assert sum(model.probabilities(["c"]).values()) == pytest.approx(1)
    assert model.probabilities(["b"])["y"] > 0.5
    assert model.probabilities(["a"])["x"] == pytest.approx(0.9, abs=0.02)


@every_learner
def test_one_label_empty_samples_and_long_samples(learner):
    lone = learner().fit([[], ["a"]], ["x", "x"])
    assert lone.probabilities([]) == {"x": 1.0}
    assert lone.explain([])[-1].startswith("x")
    model = learner().fit([["c"] * 200 + [last] for last in "abab"], list("xyxy"))
    assert [model.predict(["c"] * 300 + [last]) for last in "ab"] == ["x", "y"]


@every_learner
def test_misuse_is_named(learner):
    with pytest.raises(ValueError, match="not been fitted"):
        learner().predict(["a"])
    with pytest.raises(ValueError, match="as many labels"):
        learner().fit([["a"]], [])
    with pytest.raises(ValueError, match="no samples"):
        learner().fit([], [])
    with pytest.raises(ValueError, match="positive"):
        learner().fit([["a"]], ["x"], [-1])
    with pytest.raises(ValueError, match="every sample has a focus"):
        learner().fit([marked("a", 0), marked("a", None)], ["x", "y"])
    with pytest.raises(TypeError, match="split it"):
        learner().fit(["a b"], ["x"])


@pytest.fixture(scope="module")
def task():
    texts = strings(4, 300)
    return [list(text) for text in texts], ["x" if "a" in t else "y" if "b" in t else "z" for t in texts]


def test_a_forest_explains_itself_by_its_decisive_tree(task):
    *steps, verdict = Forest().fit(*task).explain(list("ca"))
    assert "<+ M(a) +>? yes" in steps
    assert re.fullmatch(r"x \+[\d.]+|[yz] -[\d.]+", verdict)


def test_a_forest_can_give_the_case_for_a_label_that_lost(task):
    forest = Forest().fit(*task)
    assert forest.predict(list("ab")) == "x"
    assert re.fullmatch(r"y [+-][\d.]+|x -[\d.]+", forest.explain(list("ab"), "y")[-1])


def test_stored_forests_are_the_same_bytes_and_give_the_same_answers(task):
    samples, labels = task
    shared = Corpus(samples)
    Forest().fit(shared, labels[::-1])
    forest = Forest().fit(shared, labels)
    data = dump({"one": forest, "two": forest})
    assert data == dump({"two": Forest().fit(samples, labels), "one": forest}) == dump(load(data))
    assert load(data)["two"].probabilities(["b"]) == forest.probabilities(["b"])


def test_damaged_or_newer_forests_are_refused(task):
    data = dump({"one": Forest().fit(*task)})
    for bad in (b"", data[:-1], data[:-9] + bytes(9), data.replace(b"forests 1", b"forests 2")):
        with pytest.raises(DomainError, match="train it again"):
            load(bad)


@every_learner
@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_awkward_symbols_as_text(learner):
    model = learner().fit([['"]\\'], []] * 4, ["&lt;x", "&lt;y"] * 4)
    picture = subprocess.run(
        ["dot", "-Tsvg"], input=model.to_dot(), capture_output=True, text=True, check=True
    )
    assert "&quot;]\\" in picture.stdout
    assert "&amp;lt;" in picture.stdout


def test_a_reason_weighs_what_turning_its_answer_would_cost():
    facts = [
        frozenset(fact for fact, bit in zip("abc", f"{n:03b}", strict=True) if bit == "1") for n in range(8)
    ]
    samples = [Sample((), None, known) for known in facts * 20]
    forest = Forest().fit(samples, ["y" if {"a", "b"} <= known else "x" for known in facts * 20])

    def lead(known):
        x, y = forest.scores([Sample((), None, frozenset(known))])[0]
        return y - x

    weights = {r.question.symbols[0]: r.weight for r in forest.reasons(Sample((), None, frozenset("abc")))}
    assert weights == pytest.approx({"a": lead("abc") - lead("bc"), "b": lead("abc") - lead("ac")})


@pytest.mark.parametrize("has_focus", [False, True])
def test_a_tree_stored_as_a_forest_keeps_its_probabilities(has_focus):
    def samples(seed):
        return [marked(text, len(text) // 2 if has_focus else None) for text in strings(seed, 300) if text]

    chance = random.Random(0)
    tree = Tree(lengths=True, prune=False).fit(samples(1), [chance.choice("xyz") for _ in samples(1)])
    forest = load(dump({"tree": tree.as_forest()}))["tree"]
    for sample in samples(2):
        assert forest.probabilities(sample) == pytest.approx(tree.probabilities(sample), abs=0.002)


def test_a_symbol_that_is_not_valid_unicode_is_stored_and_loaded():
    forest = Forest().fit([["\ud800"], ["plain"]] * 10, ["odd", "even"] * 10)
    assert load(dump({"only": forest}))["only"].predict(["\ud800"]) == "odd"
