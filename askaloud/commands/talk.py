"""A conversation in the terminal, for `chat` and `listen`: typed lines, slash commands, and answers."""

import datetime as dt
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from askaloud.commands.display import print_stages, print_table
from askaloud.commands.terminal import report, say
from askaloud.pipeline.answer import Answer
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.replies.marking import marks_of
from askaloud.support.errors import AskaloudError, InputError

PROMPT = "> "
HELP = """\
/remove N   ask again without part N of what was understood
/pick N     let "that one" mean row N
/open N     show the rows that line N totals
/more       show the next rows
/explain    show hypotheses, tags, decisions, frame and SQL
/undo       go back to the answer before
/reset      start over
/quit       leave, as Ctrl-C and Ctrl-D do"""
MOST_EXAMPLES = 3  # enough to show how to ask, without pushing the prompt down the screen


class Talk:
    def __init__(self, asker: Asker, today: dt.date | None, page_rows: int) -> None:
        self.asker, self.today, self.conversation = asker, today, asker.conversation()
        self._page_rows = page_rows
        self._last: Answer | None = None  # even a refusal
        self._shown: Answer | None = None  # the one with the rows
        self._rows_printed = 0

    def greet(self, instruction: str) -> None:
        say(f"{instruction} 'Help' tells what can be asked, and /help lists commands.")
        for example in self.asker.examples[:MOST_EXAMPLES]:
            say(f"  Try: {example}")
        print()

    def take(self, line: str) -> bool:
        """Act on a typed line. False means that the user wants to leave."""
        line = line.strip().removeprefix("\ufeff")
        if line.lower() in ("/quit", "/exit"):
            return False
        with reporting():
            if line.startswith("/"):
                self._command(*line.lower().partition(" ")[::2])
            elif line:
                self.show(self.conversation.ask(line, self.today), line)
        return True

    def show(self, answer: Answer, typed: str = "") -> None:
        self._last = answer
        if answer.engine and answer.transcript:
            say(f'Heard: "{answer.transcript}"')
        say(answer.summary or "")
        if answer.status == "answered":
            self._shown, self._rows_printed = answer, 0
            parts = (
                f"[{f'{number}: ' * chip.removable}{chip.text}{' (kept)' * chip.inherited}]"
                for number, chip in enumerate(answer.chips)
            )
            say(" ".join(parts))
            self._print_rows(answer)
        elif answer.started_over:
            self._shown = None
        else:
            for mark in marks_of(typed or answer.transcript or "", answer, self.asker):
                if mark.near:
                    say(f"Closest to '{mark.text}': {', '.join(entry.phrase for entry in mark.near)}.")
        print(flush=True)

    def _command(self, name: str, argument: str) -> None:
        commands: dict[str, Callable[[], None]] = {
            "/remove": lambda: self.show(self.conversation.remove(_number(name, argument))),
            "/pick": lambda: self._pick(_number(name, argument)),
            "/open": lambda: self.show(self.conversation.open_line(self._row(_number(name, argument)))),
            "/more": self._more,
            "/explain": self._explain,
            "/undo": lambda: self.show(self.conversation.undo()),
            "/reset": self._reset,
        }
        commands.get(name, lambda: print(HELP))()

    def _row(self, number: int) -> int:
        if not (self._shown and 1 <= number <= len(self._shown.rows)):
            raise InputError(f"The last answer has no row {number}.")
        return number - 1

    def _pick(self, number: int) -> None:
        self.conversation.select(self._row(number))
        print(f'"That one" now means row {number}.')

    def _more(self) -> None:
        if not self._shown or self._rows_printed >= len(self._shown.rows):
            raise InputError("There are no more rows.")
        self._print_rows(self._shown)

    def _explain(self) -> None:
        if not self._last:
            raise InputError("Ask a question first.")
        print_stages(self._last, self.asker.explain(self._last))

    def _reset(self) -> None:
        self.conversation.reset()
        self._last = self._shown = None
        print("Starting over.")

    def _print_rows(self, answer: Answer) -> None:
        if not answer.rows:
            return
        start, total = self._rows_printed, len(answer.rows)
        self._rows_printed = min(start + self._page_rows, total)
        headings, rows = answer.table(self.asker.domain, self._rows_printed)
        print_table(["#", *headings], [[str(n + 1), *rows[n]] for n in range(start, self._rows_printed)])
        if self._rows_printed < total:
            print(f"{total - self._rows_printed:,} more rows: type /more.")


@contextmanager
def reporting() -> Iterator[None]:
    """A fault in one turn is a line, and the conversation goes on."""
    try:
        yield
    except AskaloudError as error:
        report(error)


def _number(command: str, argument: str) -> int:
    if not argument.strip().isdecimal() or len(argument) > 9:
        raise InputError(f"{command} takes a number, as in: {command} 2")
    return int(argument)
