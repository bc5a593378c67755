"""Cross-validated frame error on a domain's example files, with no wording on both sides of a fold.

    python benchmarks/unseen_wordings.py voli [--folds 5] [--no-templates] [--show]

A wording is a sentence with its values blanked. Any training sentence, written or generated, that has the
wording of a held-out one is dropped from that fold. A refusal of a sound question is an error.
"""

import argparse
from collections import Counter
from dataclasses import replace

from askaloud.core.conditions import in_any_order
from askaloud.core.domain import load_domain
from askaloud.core.frame import Frame
from askaloud.training.learning import gather, tailored_lessons
from askaloud.training.tailored.lessons import teach


def wording(outline) -> tuple[str, ...]:
    return tuple("_" if token.meanings else token.text for token in outline.sentence)


def meaning(frame: Frame | None) -> object:
    return frame and in_any_order(frame)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("domain")
    options.add_argument("--folds", type=int, default=5)
    options.add_argument("--no-templates", action="store_true", help="learn from the example files alone")
    options.add_argument("--show", action="store_true", help="print each error")
    arguments = options.parse_args()
    domain = load_domain(arguments.domain)
    material = gather(domain)
    parser, lessons = tailored_lessons(material)
    written = [(example, outline) for example, outline in lessons.taught if example.place]
    wordings = list(dict.fromkeys(wording(outline) for _, outline in written))
    outcomes = Counter(unusable=sum(bool(bad.place) for bad in lessons.unusable))
    for fold in range(arguments.folds):
        held = set(wordings[fold :: arguments.folds])
        source = written if arguments.no_templates else lessons.taught
        kept = [lesson for lesson in source if wording(lesson[1]) not in held]
        matcher = teach(replace(lessons, taught=kept), material.templates, parser, domain)
        for example, outline in written:
            if wording(outline) in held:
                reading = matcher.read(outline.sentence)
                right = meaning(reading.frame if reading.accepted else None) == meaning(example.frame)
                outcomes["right" if right else "wrong" if reading.accepted else "refused"] += 1
                if arguments.show and not right:
                    print(
                        f"{example.text}\n    {reading.refusal.reason if reading.refusal else reading.frame}"
                    )
    cases = outcomes.total()
    print(f"{cases} examples, frame error {1 - outcomes['right'] / cases:.1%}: {dict(outcomes)}")


if __name__ == "__main__":
    main()
