"""Starter templates (after Duta): a language's patterns for any database, filled in from one domain.

`languages/en.txt` is a template file whose rules have placeholders and a heading such as

    [filter_{t} | 2 | number own]

For each topic that has the tags "number" and "own", the rule's lines are filled in with the topic's words
and added to `filter_{t}`, with a weight of 2 for them all. A line is dropped if the topic lacks one of its
placeholders, or if it uses a rule that came to have no lines.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from askaloud.core.domain import Domain
from askaloud.survey.wording import FOLDER, load_wording
from askaloud.training.tailored.templates import Alternative, read_rules
from askaloud.training.tailored.topics import Topic, topics

Rules = dict[str, list[Alternative]]


def starter_rules(domain: Domain, classes: Collection[str], other_rules: Collection[str]) -> Rules:
    """`classes` are those that have members; `other_rules` are defined elsewhere."""
    found = list(topics(domain, classes, load_wording(domain.language)))
    rules: Rules = {}
    for heading, lines in read_rules(FOLDER / f"{domain.language}.txt").items():
        name, *settings = map(str.strip, heading.split("|"))
        if not settings:
            rules[name] = lines
            continue
        weight, tags = settings
        for topic in (topic for topic in found if topic.has(tags.split())):
            part = f"part_{len(rules)}"
            rules[part] = list(_filled(lines, topic))
            choice = Alternative(float(weight) * topic.weight, f"<{part}>", "", lines[0].place)
            rules.setdefault(name.format_map(topic.words), []).append(choice)
    return _without_dead_ends(rules, {*classes, *other_rules})


def _filled(lines: list[Alternative], topic: Topic) -> Iterator[Alternative]:
    for line in lines:
        try:
            yield replace(
                line, words=line.words.format_map(topic.words), effects=line.effects.format_map(topic.words)
            )
        except KeyError:
            continue


def _without_dead_ends(rules: Rules, elsewhere: Collection[str]) -> Rules:
    needs = {
        line: re.findall(r"(?:<|\$)([^\W\d]\w*+)(?!>\?)", line.words)
        for lines in rules.values()
        for line in lines
    }
    while True:
        known = {*rules, *elsewhere}
        kept = {
            name: [line for line in lines if known.issuperset(needs[line])] for name, lines in rules.items()
        }
        if all(kept.values()) and kept == rules:
            break
        rules = {name: lines for name, lines in kept.items() if lines}

    def possible(line: Alternative) -> Alternative:
        return replace(
            line, words=re.sub(r"<(\w+)>\?", lambda found: found[0] * (found[1] in known), line.words)
        )

    return {name: list(map(possible, lines)) for name, lines in rules.items()}
