"""A grammar over words, spelled out as the graph of sounds that Vosk searches: Kaldi's HCLG.

Given the grammar alone, Vosk does this piece by piece while it listens, which is most of its search's cost.
"""

import math

import numpy as np

from askaloud.recognizer.transducer import EPSILON, Numbers, Transducer, matches, new_arcs
from askaloud.recognizer.vosk_phones import SILENCE, Phones

PAUSE_OR_NOT = math.log(2)  # what the model's own lexicon charges for a word


def search_graph(grammar: Transducer, phones: Phones) -> Transducer:
    return _in_sounds(_in_phones(grammar, phones), phones)


def _in_phones(grammar: Transducer, phones: Phones) -> Transducer:
    """Words that leave one state share their first phones, and words that reach one share their last.

    A shared beginning costs what all its words do together, so the search can prune before it knows the word.
    """
    is_word = grammar.arcs["label"] != EPSILON
    places, ways = matches(grammar.arcs["label"], phones.words)
    words, nodes = grammar.arcs.take(places), grammar.sources[places]
    costs = words["cost"] + np.float64(PAUSE_OR_NOT)
    lengths = np.count_nonzero(phones.pronunciations, 1)[ways]
    width, count = len(phones.onsets), len(grammar.finals)
    pauses = np.unique(np.r_[grammar.start, words["target"]])
    parts = [(grammar.sources[~is_word], grammar.arcs[~is_word]), (pauses, new_arcs(SILENCE, 0, 0, pauses))]

    shared = np.zeros(len(ways), int)  # how many phones of each word are in the tree of beginnings
    going, depth = np.flatnonzero(lengths > 1), 0
    while len(going):
        keys = nodes[going] * width + phones.pronunciations[ways[going], depth]
        _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        going, keys = going[sizes[groups] > 1], keys[sizes[groups] > 1]
        keys, groups = np.unique(keys, return_inverse=True)
        together = -np.log(np.bincount(groups, np.exp(-costs[going])))
        parts.append((keys // width, new_arcs(keys % width, EPSILON, together, count + np.arange(len(keys)))))
        costs[going] -= together[groups]
        nodes[going], count, depth = count + groups, count + len(keys), depth + 1
        shared[going] = depth
        going = going[lengths[going] > depth + 1]

    targets = words["target"].astype(int)
    for back in range(1, (lengths - shared).max(initial=0)):
        going = np.flatnonzero(lengths - shared > back)
        keys = targets[going] * width + phones.pronunciations[ways[going], lengths[going] - back]
        keys, groups = np.unique(keys, return_inverse=True)
        parts.append((count + np.arange(len(keys)), new_arcs(keys % width, EPSILON, 0, keys // width)))
        targets[going], count = count + groups, count + len(keys)
    parts.append((nodes, new_arcs(phones.pronunciations[ways, shared], words["output"], costs, targets)))
    finals = np.pad(grammar.finals, (0, count - len(grammar.finals)), constant_values=np.inf)
    return Transducer.of(grammar.start, finals, *parts)


def _in_sounds(graph: Transducer, phones: Phones) -> Transducer:
    """A state is a node of `graph` with the sound that is being held, or with the phone that has ended.

    The second kind is reached by an epsilon. No time passes there, so a pause has just one path.
    """
    spoken, silent = (graph.only((graph.arcs["label"] == EPSILON) == side) for side in (False, True))
    _, firsts, kinds = np.unique(phones.onsets, True, True, axis=0)
    context = firsts[kinds]  # one phone for all that have the same effect on the next
    width = len(phones.holds)

    def key(nodes: Numbers, numbers: Numbers) -> Numbers:
        return np.asarray(nodes.astype(int) * width + numbers)

    def steps(nodes: Numbers, before: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """Each arc's place in `nodes`, the arc, and the key of the state that it reaches."""
        places, arcs = spoken.leaving(nodes)
        arcs["label"] = phones.onsets[before[places], arcs["label"]]
        return places, arcs, key(arcs["target"], phones.holds[arcs["label"]])

    latest = entered = _distinct(key(spoken.arcs["target"], context[spoken.arcs["label"]]))
    passed = entered[:0]
    while len(latest):
        places, arcs = silent.leaving(latest // width)
        latest = np.setdiff1d(_distinct(key(arcs["target"], latest[places] % width)), passed, True)
        passed = np.sort(np.r_[passed, latest])
    held = _distinct(steps(*np.divmod(np.r_[entered, passed], width))[2])

    nodes, holds = np.r_[held, passed] // width, held % width
    before = np.r_[context[phones.phone_of[holds]], passed % width]
    places, arcs, targets = steps(nodes, before)
    arcs["target"] = np.searchsorted(held, targets)
    may_pause = (np.arange(len(nodes)) < len(held)) & ((before != context[SILENCE]) | (nodes == graph.start))
    kept = may_pause[places] | (phones.phone_of[arcs["label"]] != SILENCE)
    sources, epsilons = silent.leaving(nodes)
    epsilons["target"] = len(held) + np.searchsorted(passed, key(epsilons["target"], before[sources]))
    loops = np.arange(len(held))
    start = np.searchsorted(held, graph.start * width + phones.holds[phones.onsets[SILENCE, SILENCE]])
    return Transducer.of(
        int(start),
        graph.finals[nodes],
        (sources, epsilons),
        (loops, new_arcs(holds, EPSILON, 0, loops)),
        (places[kept], arcs.compress(kept)),
    )


def _distinct(keys: Numbers) -> Numbers:
    """Sorted. `np.unique` would hash them first, which is several times slower."""
    keys = np.sort(keys)
    return keys.compress(np.diff(keys, prepend=-1) != 0)
