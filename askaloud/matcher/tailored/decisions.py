"""The order in which the forests are asked. Growing and matching both follow it, so they can't differ."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from itertools import islice

from askaloud.matcher.kct import Forest, Sample
from askaloud.matcher.kct.panel import Panel
from askaloud.matcher.tailored.inventory import Inventory
from askaloud.matcher.tailored.outline import (
    AND,
    BACK,
    NONE,
    NOT,
    OR,
    REJECT,
    SCRAPPED,
    WAY_BACK,
    TailoredOutline,
)
from askaloud.matcher.tailored.vocabulary import Symbols
from askaloud.matcher.values import is_unsure
from askaloud.parser.sentence import Sentence

# Given a forest's name, a sample and the labels allowed (None for any), returns the label.
Decide = Callable[[str, Sample, Collection[str] | None], str]

MOST_IN_A_LIST = 6  # attributes shown, superlatives, groupings or sort keys


def decide_outline(
    sentence: Sentence, symbols: Symbols, inventory: Inventory, decide: Decide, asked: Collection[str] = ()
) -> TailoredOutline:
    """`asked` are facts about what the sentence asks for, for the forests of subject and show."""
    whole = {"subject": decide("subject", Sample(symbols, facts=frozenset(asked)), None)}
    uses: list[dict[str, str]] = [{} for _ in sentence]
    if whole["subject"] != REJECT:
        sample = Sample(symbols, facts=frozenset({f"subject {whole['subject']}"}))
        sample = _decide_attributes(whole, sample, inventory, decide, asked)
        for name in (*inventory.families, WAY_BACK):
            whole[name] = decide(name, sample, None)
        _decide_roles(sentence, uses, sample, inventory, decide)
    return TailoredOutline(sentence, whole, tuple(uses))


def panel_of(forests: Mapping[str, Forest], inventory: Inventory) -> Panel:
    """The forests that `decide_outline` asks about nearly every sentence."""
    about_one_sample = ("group 1", "best 1", "order 1", *inventory.families, WAY_BACK)
    return Panel(forests, about_one_sample, ("subject", "show 1", "role", "test", "mode"))


def _decide_attributes(
    whole: dict[str, str], sample: Sample, inventory: Inventory, decide: Decide, asked_for: Collection[str]
) -> Sample:
    """Choose what to show, group and rank by. Returns the sample with what is shown among its facts."""
    for kind in ("show", "group", "best", "order"):
        asked = sample
        for n in range(1, MOST_IN_A_LIST + 1):
            told = _knowing(asked, *asked_for) if kind == "show" else asked
            label = whole[f"{kind} {n}"] = decide(f"{kind} {n}", told, None)
            if label == NONE:
                break
            asked = _knowing(asked, f"{kind} {label}")
            if kind == "show":
                name = f"aggregate {n}"
                whole[name] = decide(name, asked, inventory.aggregates.get(label))
                asked = _knowing(asked, f"aggregate {whole[name]}")
            elif kind != "group":
                name = f"{kind} direction {n}"
                whole[name] = decide(name, asked, None)
        if kind in ("show", "group"):
            sample = asked
    return sample


def _decide_roles(
    sentence: Sentence, uses: list[dict[str, str]], sample: Sample, inventory: Inventory, decide: Decide
) -> None:
    played: dict[int, str] = {}
    for at, token in enumerate(sentence):
        if token.meanings:
            facts = [f"after {role}" for role in played.values()]
            facts += [f"just after {role}" for role in list(played.values())[-1:]]
            facts += [
                f"repeats {role}" for other, role in played.items() if sentence[other].text == token.text
            ]
            facts += _governors(sentence, sample.tokens, at)
            asked = replace(_knowing(sample, *facts), focus=at)
            uses[at]["role"] = decide("role", asked, [NONE, *inventory.roles_for(token)])
            if uses[at]["role"] != NONE:
                played[at] = uses[at]["role"]
    for at, role in played.items():
        token = sentence[at]
        label, column = inventory.filler_of(role, token)
        rivals = [
            other for other in played if played[other] == role and sentence[other].meanings != token.meanings
        ]
        facts = [f"role {role}", f"label {label}"]
        facts += ["role comes again" if other > at else "role came before" for other in rivals]
        facts += [f"rival was {uses[other]['mode']}" for other in rivals if other < at]
        asked = Sample(sample.tokens, at, frozenset(facts))
        uses[at] |= {"label": label, "column": column, "test": decide("test", asked, None)}
        modes = [AND, NOT, BACK] + [OR] * any(other < at for other in rivals) + [SCRAPPED] * bool(rivals)
        uses[at]["mode"] = decide("mode", _knowing(asked, f"test {uses[at]['test']}"), modes)
        if any(meaning.label == label and is_unsure(meaning.value) for meaning in token.meanings):
            uses[at]["half"] = decide("half", asked, None)


def _governors(sentence: Sentence, symbols: Symbols, at: int) -> list[str]:
    """The nearest word of the domain's own before a span, however far: often the verb that governs it."""
    own = (n for n in range(at - 1, -1, -1) if not sentence[n].meanings and not sentence[n].kinds)
    return [f"follows {symbol}" for n in islice(own, 1) for symbol in symbols[n] if " " not in symbol]


def _knowing(sample: Sample, *facts: str) -> Sample:
    return Sample(sample.tokens, sample.focus, sample.facts.union(facts)) if facts else sample
