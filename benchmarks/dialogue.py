"""How many follow-ups give the same rows as the single question that they amount to.

python benchmarks/dialogue.py benchmarks/dialogues/flights.txt [--domain NAME] [--db URL] [--show]
"""

import argparse
import datetime as dt
from collections import Counter
from pathlib import Path

from askaloud import Asker

TODAY = dt.date(1991, 4, 10)
REFUSED = "-"


def read_dialogues(path):
    """Each dialogue as pairs of a turn and the single question for it."""
    lines = [line for line in path.read_text().splitlines() if not line.startswith("#")]
    blocks = "\n".join(lines).strip().split("\n\n")
    return [
        [(line.split(" = ")[0], line.split(" = ")[-1]) for line in block.splitlines()] for block in blocks
    ]


def asked_rows(answer):
    return {tuple(row[n] for n in answer.asked) for row in answer.rows}


def outcome_of(answer, single):
    if single is None:
        return "wrong" if answer.status == "answered" else "right"
    if single.status != "answered":
        return "no reference"
    if answer.status != "answered":
        return "refused"
    same_frame = set(answer.frame.where) == set(single.frame.where)  # so that two empty answers don't pass
    return "right" if asked_rows(answer) == asked_rows(single) and (single.rows or same_frame) else "wrong"


def judged_turns(asker, dialogues, today=TODAY):
    """Each follow-up with its answer, that of its single question, and its outcome.

    After a turn that went wrong, the next goes on from the single question, so that each fault counts once.
    """
    for (opening, _), *turns in dialogues:
        conversation = asker.conversation()
        conversation.ask(opening, today)
        for turn, question in turns:
            state, answer = conversation.state, conversation.ask(turn, today)
            single = None if question == REFUSED else asker.ask(question, today)
            outcome = outcome_of(answer, single)
            yield turn, answer, single, outcome
            if outcome != "right":
                conversation = asker.conversation(None if single else state)
                if single:
                    conversation.ask(question, today)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dialogues", type=Path)
    parser.add_argument("--domain", default="flights")
    parser.add_argument("--db")
    parser.add_argument("--today", type=dt.date.fromisoformat, default=TODAY)
    parser.add_argument("--show", action="store_true", help="print each turn that is not right")
    args = parser.parse_args()
    outcomes, seconds = Counter(), Counter()
    with Asker(args.domain, args.db) as asker:
        for turn, answer, single, outcome in judged_turns(asker, read_dialogues(args.dialogues), args.today):
            outcomes[outcome] += 1
            seconds.update(turn=answer.seconds["matcher"], single=single.seconds["matcher"] if single else 0)
            if args.show and outcome != "right":
                print(f"{outcome}: {turn}\n    {answer.reason or answer.understood}")
                print(f"    wanted: {single and (single.reason or single.understood)}")
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    print(f"A turn took {seconds['turn'] / seconds['single']:.1f} times as long as its single question.")


if __name__ == "__main__":
    main()
