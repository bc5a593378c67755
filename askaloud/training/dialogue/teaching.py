"""Growing the dialogue's forests, and gathering what the recognizer should expect to hear."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from askaloud.core.domain import Domain
from askaloud.matcher.kct import Forest, Sample
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.tailored.nesting.phrase import phrases_in, unfolded
from askaloud.matcher.tailored.outline import REJECT, TailoredOutline
from askaloud.matcher.tailored.vocabulary import Vocabulary
from askaloud.parser import Parser
from askaloud.parser.sentence import Token
from askaloud.pipeline.dialogue import labels
from askaloud.pipeline.dialogue.lexicon import TurnLexicon, neighbour_pairs
from askaloud.pipeline.dialogue.model import DialogueModel
from askaloud.pipeline.dialogue.predictions import Expectations, Expected
from askaloud.pipeline.dialogue.tagging import ANY_TURN, word_sample
from askaloud.pipeline.speech.hearing import symbol_sentences
from askaloud.training.dialogue.drawn_turns import Drawer, Drawn, followup_templates, is_made_up
from askaloud.training.dialogue.fillers import Fillers, Piece
from askaloud.training.examples import DEFAULT_TODAY
from askaloud.training.templates import Templates

REPLIES = 500  # to draw; their templates have few wordings
SEARCHED = 12  # for each typical turn, this many more are drawn in search of wording not yet seen
TAGGED = 1500  # typical turns whose words the costliest forest learns from, beside all the rare ones
MOST_PER_SLOT = 60  # phrases
# How often a value in a follow-up is one that the question before it had, and the same by manner.
RECALLED_SHARE, RECALLED_SHARES = 0.08, {labels.WITHOUT: 0.5, labels.REMOVE: 0.6, labels.ALSO: 0.3}
# What all follow-ups together weigh in the recognizer's own n-gram, beside the questions. It is enough to
# bring them into the N-best list, where the predictions take over.
HEARD_SHARE = 0.012
BREVITY = 0.85  # a turn's weight falls by this for each word, since spoken follow-ups are short
RARE_WEIGHT = 0.3  # in the n-grams, beside a typical turn
# Templates hold no noise, so these forests may fit them more closely than the matcher's fit their examples.
# They must be large enough to learn every rare wording, or each growing forgets some others.
_SETTINGS = {"trees": 240, "leaves": 12, "rate": 0.3, "smoothing": 0.3, "least_gain": 0.05, "nesting": 1}
_OWN_SETTINGS: dict[str, dict[str, float]] = {
    labels.PART: {"trees": 120, "leaves": 16, "smoothing": 1, "lengths": False},
    labels.SLOT: {"trees": 30},
}

Spoken = Sequence[tuple[list[Token | str], float]]  # weighted sentences, with each name's class in its place


@dataclass(frozen=True, slots=True)
class TaughtDialogue:
    files: dict[str, bytes]  # for the model
    followups: Spoken  # for the recognizer's own n-gram


def teach_dialogue(
    outlines: Sequence[TailoredOutline], matcher: TailoredMatcher, templates: Templates, parser: Parser
) -> TaughtDialogue:
    domain = matcher.domain
    followups = followup_templates(templates, domain)
    if followups is None or not domain.training.turns:
        return TaughtDialogue({}, [])
    parse = cache(lambda text: parser.parse(text, DEFAULT_TODAY))
    flat = [o for o in outlines if o.subject != REJECT and not any(phrases_in(o.sentence))]
    fillers = Fillers(flat, matcher, parse)
    fillers.pieces["question"] = [Piece(unfolded(o.sentence)) for o in outlines if fillers.stands_alone(o)]
    drawer = Drawer(followups, fillers, parse, domain)
    typical = list(drawer.draw("turn", domain.training.turns))
    rare = list(drawer.draw_rare("turn", SEARCHED * domain.training.turns))
    replies = list(drawer.draw("reply", min(REPLIES, domain.training.turns)))

    lexicon = _lexicon([*typical, *rare, *replies], fillers, drawer.words("at_place")[-1])
    tallies: defaultdict[str, Counter[tuple[Sample, str]]] = defaultdict(Counter)
    for forest, sample, label in _lessons([*rare, *typical], len(rare) + TAGGED, lexicon, matcher.vocabulary):
        tallies[forest][sample, label] += 1
    for forest, tokens, label in (
        *((labels.REPLY, reply.sentence, reply.labels[labels.REPLY]) for reply in replies),
        *((labels.SLOT, piece.tokens, piece.slot) for piece in _slot_pieces(fillers)),
    ):
        tallies[forest][Sample(lexicon.symbols(tokens, matcher.vocabulary)), label] += 1
    model = DialogueModel(lexicon, {name: _grow(name, tally) for name, tally in tallies.items()})

    weighted = [*((turn, 1.0) for turn in typical), *((turn, RARE_WEIGHT) for turn in rare)]
    weighted = [(turn, weight) for turn, weight in weighted if not any(map(is_made_up, turn.sentence))]
    # Templates try every way of putting a turn, where people mostly take the short ones.
    said = [
        (turn, weight * BREVITY ** len(turn.sentence))
        for turn, weight in weighted
        if labels.FRESH not in turn.kinds()
    ]
    replied = [(reply, 1.0) for reply in replies if labels.REPLY in reply.kinds()]
    total = sum(weight for _, weight in said)
    said = [(turn, weight * len(said) / total) for turn, weight in said]
    questions = [(_as_turn(outline), outline.weight) for outline in flat if fillers.stands_alone(outline)]
    expectations = Expectations(
        followups=_expected(said, parser, domain),
        replies=_expected(replied, parser, domain),
        questions=_expected(questions, parser, domain),
        slots=fillers.slots_by_subject,
    )
    heard = [*said, *((reply, RARE_WEIGHT) for reply, _ in replied)]
    scale = HEARD_SHARE * sum(outline.weight for outline in outlines) / sum(weight for _, weight in heard)
    spoken = [(_class_words(turn, domain), weight * scale) for turn, weight in heard]
    return TaughtDialogue(model.to_files() | expectations.to_files(), spoken)


def _lexicon(turns: Sequence[Drawn], fillers: Fillers, at_place: str) -> TurnLexicon:
    names = (piece for name in ("slot", "slot_also") for piece in fillers.pieces[name])
    glue: dict[str, set[str]] = {t.text: set() for piece in names for t in piece.tokens if not t.meanings}
    pairs: set[str] = set()
    for turn in turns:
        kinds = turn.kinds() or [ANY_TURN]
        for at, (token, part) in enumerate(zip(turn.sentence, turn.parts, strict=True)):
            if part not in (labels.CONTENT, labels.DROPPED) and not is_made_up(token):
                # A word with an effect of its own is no glue in such turns: "the FOLLOWING day".
                has_an_effect = part in labels.DEVICES or part.startswith(labels.MEANS)
                glue.setdefault(token.text, set()).update([part] if has_an_effect else kinds)
                pairs.update(neighbour_pairs(turn.sentence, at))
    return TurnLexicon(
        glue={word: sorted(kinds) for word, kinds in sorted(glue.items())},
        glue_pairs=sorted(pairs),
        tables=fillers.table_words,
        columns=fillers.column_words,
        at_place=at_place,
        expected=fillers.expected,
        details=sorted(fillers.details),
    )


def _lessons(
    turns: Sequence[Drawn], tagged: int, lexicon: TurnLexicon, vocabulary: Vocabulary
) -> Iterator[tuple[str, Sample, str]]:
    """Each forest's samples with their labels. Only the first `tagged` turns give their words' parts."""
    random = Random(0)
    for n, turn in enumerate(turns):
        share = RECALLED_SHARES.get(turn.labels[labels.MANNER], RECALLED_SHARE)
        values = (at for at, token in enumerate(turn.sentence) if token.meanings)
        recalled = [at for at in values if turn.parts[at] == labels.DROPPED or random.random() < share]
        whole = Sample(lexicon.symbols(turn.sentence, vocabulary, recalled))
        yield labels.MOVE, whole, turn.labels[labels.MOVE]
        if turn.labels[labels.MOVE] == labels.FOLLOW:
            yield from ((forest, whole, turn.labels[forest]) for forest in (labels.MANNER, labels.TARGET))
            yield labels.DEVICE, whole, turn.device()
            kinds, device = turn.kinds(), turn.device()
            for at, part in enumerate(turn.parts if n < tagged else ()):
                label = labels.DEVICE if part == device != labels.GLUE else part
                yield labels.PART, word_sample(whole, at, kinds), label


def _slot_pieces(fillers: Fillers) -> list[Piece]:
    """Every name for a slot, and some of the phrases that fill it."""
    by_slot: defaultdict[str, list[Piece]] = defaultdict(list)
    for piece in (*fillers.pieces["old_kind"], *fillers.pieces["old_phrase"]):
        by_slot[piece.slot].append(piece)
    random = Random(0)
    phrases = [p for found in by_slot.values() for p in random.sample(found, min(len(found), MOST_PER_SLOT))]
    return [*fillers.pieces["slot"], *fillers.pieces["slot_also"], *phrases]


def _grow(name: str, tally: Counter[tuple[Sample, str]]) -> Forest:
    samples, answers = zip(*tally, strict=True)
    return Forest(**_SETTINGS | _OWN_SETTINGS.get(name, {})).fit(samples, answers, list(tally.values()))


def _as_turn(outline: TailoredOutline) -> Drawn:
    pieces = tuple(Piece((), label=use["label"]) if "label" in use else None for use in outline.uses)
    return Drawn(outline.sentence, (labels.CONTENT,) * len(pieces), {}, pieces)


def _expected(turns: Sequence[tuple[Drawn, float]], parser: Parser, domain: Domain) -> list[Expected]:
    counts: defaultdict[tuple[str, tuple[str, ...]], float] = defaultdict(float)
    forms = symbol_sentences(((_class_words(turn, domain), weight) for turn, weight in turns), parser)
    for n, (symbols, weight) in enumerate(forms):  # two for each turn
        slots = sorted({piece.slot for piece in turns[n // 2][0].pieces if piece and piece.slot})
        counts[" ".join(symbols), tuple(slots)] += weight
    return [(text, slots, round(count, 4) or 1e-4) for (text, slots), count in sorted(counts.items())]


def _class_words(turn: Drawn, domain: Domain) -> list[Token | str]:
    words: list[Token | str] = []
    for token, part, piece in zip(turn.sentence, turn.parts, turn.pieces, strict=True):
        label = piece.label if piece and piece.label else next((m.label for m in token.meanings), "")
        words.append(label if label in domain.classes and part in (labels.CONTENT, labels.DROPPED) else token)
    return words
