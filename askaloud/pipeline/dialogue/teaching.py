"""Growing the dialogue's forests, and counting the n-grams of its predictions."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from askaloud.matcher.kct import Forest, Sample
from askaloud.matcher.matcher import Matcher
from askaloud.matcher.nesting.phrase import phrases_in, unfolded
from askaloud.matcher.outline import REJECT, Outline
from askaloud.parser import Parser
from askaloud.parser.sentence import Sentence, Token
from askaloud.pipeline.dialogue.drawing import Drawer, Drawn, followup_templates
from askaloud.pipeline.dialogue.labels import (
    CONTENT,
    DEVICE,
    DEVICES,
    DROPPED,
    FOLLOW,
    FRESH,
    GLUE,
    MANNER,
    MEANS,
    MOVE,
    NO_REPLY,
    PART,
    REPLY,
    SLOT,
    TARGET,
)
from askaloud.pipeline.dialogue.model import DialogueModel, Lexicon, neighbour_pairs
from askaloud.pipeline.dialogue.predictions import Expectations, Expected
from askaloud.pipeline.dialogue.stock import Piece, Stock
from askaloud.pipeline.dialogue.tagging import ANY_TURN, kinds_of_turn, word_sample
from askaloud.pipeline.examples import DEFAULT_TODAY
from askaloud.pipeline.hearing import symbol_sentences
from askaloud.pipeline.templates import Templates

REPLIES = 700
# What all follow-ups together weigh in the recognizer's own n-gram, beside the questions. It is enough to
# bring them into the N-best list, where the predictions take over.
HEARD_SHARE = 0.06
TAGGED = 0.55  # the share of the follow-ups whose words the costliest forest learns from
MOST_PER_SLOT = 60  # phrases
# Templates hold no noise, so these forests may fit them more closely than the matcher's fit their examples.
_SETTINGS = {"trees": 50, "leaves": 10, "rate": 0.5, "smoothing": 0.1, "least_gain": 0.05}
_WORD_SETTINGS = _SETTINGS | {"trees": 25}
_MADE_UP = ("zorb", "quib")  # how the templates begin a word that stands for any unknown one

Spoken = Sequence[tuple[list[Token | str], float]]  # weighted sentences, with each name's class in its place


@dataclass(frozen=True, slots=True)
class Taught:
    files: dict[str, bytes]  # for the model
    followups: Spoken  # for the recognizer's own n-gram


def teach_dialogue(
    outlines: Sequence[Outline], matcher: Matcher, templates: Templates, parser: Parser
) -> Taught:
    domain = matcher.domain
    followups = followup_templates(templates, domain)
    if followups is None or not domain.training.turns:
        return Taught({}, [])
    parse = cache(lambda text: parser.parse(text, DEFAULT_TODAY))
    flat = [o for o in outlines if o.subject != REJECT and not any(phrases_in(o.sentence))]
    stock = Stock(flat, matcher, parse)
    stock.pieces["question"] = [Piece(unfolded(o.sentence)) for o in outlines if stock.stands_alone(o)]
    drawer = Drawer(followups, stock, parse, domain)
    turns, replies = list(drawer.draw("turn", domain.training.turns)), list(drawer.draw("reply", REPLIES))
    lexicon = _lexicon([*turns, *replies], stock, drawer)

    def sample(sentence: Sentence) -> Sample:
        return Sample(lexicon.symbols(sentence, matcher.vocabulary))

    tallies: defaultdict[str, Counter[tuple[Sample, str]]] = defaultdict(Counter)
    for n, turn in enumerate(turns):
        whole = sample(turn.sentence)
        tallies[MOVE][whole, turn.labels[MOVE]] += 1
        if turn.labels[MOVE] == FOLLOW:
            tallies[MANNER][whole, turn.labels[MANNER]] += 1
            tallies[TARGET][whole, turn.labels[TARGET]] += 1
            tallies[DEVICE][whole, _device(turn)] += 1
            for at, part in enumerate(turn.parts if n < TAGGED * len(turns) else ()):
                tallies[PART][word_sample(whole, at, turn.parts[:at], _kinds(turn)), part] += 1
    tallies[REPLY].update((sample(reply.sentence), reply.labels[REPLY]) for reply in replies)
    for piece in _slot_pieces(stock):
        tallies[SLOT][sample(piece.tokens), piece.slot] += 1
    forests = {
        name: _grow(tally, _WORD_SETTINGS if name == PART else _SETTINGS) for name, tally in tallies.items()
    }
    said = [turn for turn in turns if turn.labels[MOVE] != FRESH]
    replied = [reply for reply in replies if reply.labels[REPLY] != NO_REPLY]
    expectations = Expectations(
        followups=_expected(said, matcher, parser),
        replies=_expected(replied, matcher, parser),
        questions=_expected([turn for turn in turns if turn.labels[MOVE] == FRESH], matcher, parser),
        slots=stock.slots_by_subject,
    )
    share = HEARD_SHARE * sum(outline.weight for outline in outlines) / len(said)
    heard = [*said, *replied[: len(said) // 30]]
    return Taught(
        DialogueModel(lexicon, forests).to_files() | expectations.to_files(),
        [(_class_words(turn, matcher), share) for turn in heard if not any(map(_is_made_up, turn.sentence))],
    )


def _expected(turns: Sequence[Drawn], matcher: Matcher, parser: Parser) -> list[Expected]:
    counts: Counter[tuple[str, tuple[str, ...]]] = Counter()
    real = [turn for turn in turns if not any(map(_is_made_up, turn.sentence))]
    forms = symbol_sentences(((_class_words(turn, matcher), 1) for turn in real), parser)
    for n, (symbols, _) in enumerate(forms):  # two for each turn
        slots = sorted({piece.slot for piece in real[n // 2].pieces if piece and piece.slot})
        counts[" ".join(symbols), tuple(slots)] += 1
    return [(text, slots, count / 2) for (text, slots), count in sorted(counts.items())]


def _lexicon(turns: Sequence[Drawn], stock: Stock, drawer: Drawer) -> Lexicon:
    glue: defaultdict[str, set[str]] = defaultdict(set)
    pairs: set[str] = set()
    for turn in turns:
        kinds = _kinds(turn) if turn.labels[MOVE] == FOLLOW else [turn.labels[MOVE]]
        kinds = [REPLY] if turn.labels.get(REPLY, NO_REPLY) != NO_REPLY else kinds or [ANY_TURN]
        for at, (token, part) in enumerate(zip(turn.sentence, turn.parts, strict=True)):
            if part not in (CONTENT, DROPPED) and not _is_made_up(token):
                glue[token.text].update(kinds)
                pairs.update(neighbour_pairs(turn.sentence, at))
    for piece in (*stock.pieces["slot"], *stock.pieces["slot_also"]):
        for token in piece.tokens:
            if not token.meanings:
                glue.setdefault(token.text, set())
    return Lexicon(
        glue={word: sorted(kinds) for word, kinds in sorted(glue.items())},
        glue_pairs=sorted(pairs),
        tables=stock.table_words,
        columns=stock.column_words,
        at_place=drawer.words("at_place")[-1],
        expected=stock.expected,
    )


def _device(turn: Drawn) -> str:
    otherwise = MEANS if any(part.startswith(MEANS) for part in turn.parts) else GLUE
    return next((part for part in DEVICES if part in turn.parts), otherwise)


def _kinds(turn: Drawn) -> list[str]:
    return kinds_of_turn(turn.labels[MANNER], turn.labels[TARGET], _device(turn))


def _slot_pieces(stock: Stock) -> list[Piece]:
    """Every name for a slot, and some of the phrases that fill it."""
    by_slot: defaultdict[str, list[Piece]] = defaultdict(list)
    for piece in (*stock.pieces["old_kind"], *stock.pieces["old_phrase"]):
        by_slot[piece.slot].append(piece)
    random = Random(0)
    phrases = [p for found in by_slot.values() for p in random.sample(found, min(len(found), MOST_PER_SLOT))]
    return [*stock.pieces["slot"], *stock.pieces["slot_also"], *phrases]


def _grow(tally: Counter[tuple[Sample, str]], settings: Mapping[str, float]) -> Forest:
    samples, labels = zip(*tally, strict=True)
    return Forest(**settings).fit(samples, labels, list(tally.values()))


def _is_made_up(token: Token) -> bool:
    return token.text.startswith(_MADE_UP)


def _class_words(turn: Drawn, matcher: Matcher) -> list[Token | str]:
    classes = matcher.domain.classes
    words: list[Token | str] = []
    for token, part, piece in zip(turn.sentence, turn.parts, turn.pieces, strict=True):
        labels = [piece.label] if piece and piece.label else [m.label for m in token.meanings[:1]]
        words.append(labels[0] if labels and labels[0] in classes and part in (CONTENT, DROPPED) else token)
    return words
