"""A weighted transducer as arrays, and OpenFst's `const` file format, which is those same arrays."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

EPSILON = 0  # OpenFst's label for nothing

Numbers: TypeAlias = NDArray[Any]
ARC = np.dtype([("label", "<i4"), ("output", "<i4"), ("cost", "<f4"), ("target", "<i4")])
_STATE = np.dtype([("final", "<f4"), *((name, "<u4") for name in ("first", "arcs", "no_label", "no_output"))])
_HEADER = b"\xd6\xfd\xb2\x7e\x05\0\0\0const\x08\0\0\0standard"
HEADER_REST = struct.Struct("<iiQqqq")  # version, flags, properties, start, states, arcs
_UNALIGNED = 2  # the version that has no padding
_EXPANDED, _SORTED_BY_LABEL = 1, 1 << 28  # properties


@dataclass(frozen=True, slots=True)
class Transducer:
    start: int
    finals: Numbers  # the cost of ending at each state; infinite at most
    sources: Numbers  # of the arcs, in rising order
    arcs: Numbers  # of the type ARC

    @classmethod
    def of(cls, start: int, finals: Numbers, *parts: tuple[Numbers, Numbers]) -> "Transducer":
        """Each part is some arcs, after their sources. Those of one state stay in the order given."""
        sources, arcs = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(sources, kind="stable")
        return cls(start, finals, sources[order], arcs.take(order))

    def leaving(self, states: Numbers) -> tuple[Numbers, Numbers]:
        """The arcs that leave these states, after the place in `states` of each one's source."""
        places, found = matches(states, self.sources)
        return places, self.arcs.take(found)

    def only(self, kept: Numbers) -> "Transducer":
        return Transducer(self.start, self.finals, self.sources[kept], self.arcs.compress(kept))

    def write(self, path: Path, *, is_sorted_by_label: bool = False) -> None:
        states = np.empty(len(self.finals), _STATE)
        states["arcs"] = counts = np.bincount(self.sources, minlength=len(states))
        states["final"], states["first"] = self.finals, counts.cumsum() - counts
        for side in ("label", "output"):
            states[f"no_{side}"] = np.bincount(self.sources[self.arcs[side] == EPSILON], None, len(states))
        properties = _EXPANDED | _SORTED_BY_LABEL * is_sorted_by_label
        sizes = HEADER_REST.pack(_UNALIGNED, 0, properties, self.start, len(states), len(self.arcs))
        with path.open("wb") as file:
            file.writelines((_HEADER, sizes, states.data, self.arcs.data))


def read_transducer(path: Path) -> Transducer:
    """The `const` transducer in a file, which may wrap it in another type. ValueError if there is none."""
    data = path.read_bytes()
    offset = data.index(_HEADER) + len(_HEADER)
    version, flags, _, start, state_count, arc_count = HEADER_REST.unpack_from(data, offset)
    if (version, flags) != (_UNALIGNED, 0):
        raise ValueError("padded, or with symbol tables")
    states = np.frombuffer(data, _STATE, state_count, offset + HEADER_REST.size)
    arcs = np.frombuffer(data, ARC, arc_count, offset + HEADER_REST.size + states.nbytes)
    return Transducer(start, states["final"], np.repeat(np.arange(state_count), states["arcs"]), arcs)


def new_arcs(label: ArrayLike, output: ArrayLike, cost: ArrayLike, target: Numbers) -> Numbers:
    arcs = np.empty(len(target), ARC)
    arcs["label"], arcs["output"], arcs["cost"], arcs["target"] = label, output, cost, target
    return arcs


def matches(wanted: Numbers, keys: Numbers) -> tuple[Numbers, Numbers]:
    """All pairs of places at which `wanted` and the sorted `keys` are equal."""
    sizes = np.bincount(keys, minlength=wanted.max(initial=0) + 1)
    counts = sizes[wanted]
    places = np.repeat(np.arange(len(wanted)), counts)
    return places, np.arange(len(places)) + (sizes.cumsum()[wanted] - counts.cumsum())[places]
