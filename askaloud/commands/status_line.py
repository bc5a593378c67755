"""A level meter and the words so far, kept on the line above the prompt so that typing is undisturbed."""

import math
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from askaloud.commands.talk import PROMPT

BARS, DECIBELS = 12, 48  # the meter's width, and how far under full scale it reaches
UP, ERASE_LINE, ERASE_BELOW, SAVE, RESTORE = "\x1b[A", "\r\x1b[K", "\r\x1b[J", "\x1b7", "\x1b8"


class StatusLine:
    """Does nothing unless input and output are a terminal's."""

    def __init__(self) -> None:
        self._live = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"

    def open(self) -> None:
        self._write(f"\n{PROMPT}")

    def close(self) -> None:
        self._write(UP + ERASE_BELOW)

    def show(self, level: float, text: str) -> None:
        lit = round(BARS * (1 + 20 * math.log10(min(max(level, 1e-6), 1)) / DECIBELS))
        room = max(shutil.get_terminal_size().columns - BARS - 4, 1)
        self._write(f"{SAVE}{UP}{ERASE_LINE}[{'#' * lit:<{BARS}}] {text[-room:]}{RESTORE}")

    @contextmanager
    def aside(self, typed: str | None = None) -> Iterator[None]:
        """Make way for ordinary output. After a typed line, the cursor is one line lower."""
        self._write(UP * (typed is not None))
        self.close()
        self._write(f"{PROMPT}{typed}\n" if typed else "")
        try:
            yield
        finally:
            self.open()

    def _write(self, text: str) -> None:
        if self._live:
            print(text, end="", flush=True)
