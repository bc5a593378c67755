"""The loop behind `askaloud listen`: sound and typed lines arrive on one queue, and are taken in order."""

import sys
import threading
from queue import Empty, SimpleQueue

from askaloud.commands.microphone import CHUNK_SECONDS, Microphone, Sound
from askaloud.commands.status_line import StatusLine
from askaloud.commands.talk import Talk, reporting
from askaloud.pipeline.turn import Turn
from askaloud.support.errors import AskaloudError, InputError

PATIENCE_SECONDS = 3  # for a device that gives nothing, or nothing but zeros


class Listener:
    def __init__(self, talk: Talk, device: str | None, push_to_talk: bool) -> None:
        self._talk, self._push_to_talk = talk, push_to_talk
        self._events: SimpleQueue[Sound | str] = SimpleQueue()
        self._status = StatusLine()
        self._turn: Turn | None = None
        self._damaged = False  # some of this turn's sound was lost
        self._dead_chunks = 0
        talk.asker.hearing.recognizer.prepare("streams")
        self._microphone = Microphone(device, self._events.put)

    def run(self) -> None:
        how = "Press Enter, speak, and press Enter again" if self._push_to_talk else "Speak"
        with self._microphone:
            self._talk.greet(f"Listening on '{self._microphone.name}'. {how}, or type.")
            sys.stdout.flush()
            threading.Thread(target=self._read_lines, daemon=True).start()
            self._status.open()
            try:
                while self._take(self._next_event()):
                    pass
            finally:
                self._status.close()

    def _next_event(self) -> Sound | str:
        try:
            return self._events.get(timeout=PATIENCE_SECONDS)
        except Empty:
            raise InputError(
                f"No sound is coming from '{self._microphone.name}'. If it was unplugged, plug it in and "
                "start again, or pick another with --device."
            ) from None

    def _take(self, event: Sound | str) -> bool:
        if isinstance(event, Sound):
            self._hear(event)
            return True
        with self._status.aside(typed=event):
            if event:
                self._drop_turn()  # the keys' clatter is no question
                return self._talk.take(event)
            if self._turn:
                self._finish_turn(self._turn, by_hand=True)
            else:
                with reporting():
                    self._begin_turn()
        return True

    def _hear(self, sound: Sound) -> None:
        self._dead_chunks = 0 if sound.pcm.strip(b"\0") else self._dead_chunks + 1
        if self._push_to_talk and not self._turn:
            self._status.show(0, "Press Enter to speak.")
            return
        turn = self._turn or self._begin_turn()
        self._damaged |= sound.after_gap
        try:
            progress = turn.feed(sound.pcm)
        except AskaloudError as error:
            self._drop_turn()
            with self._status.aside():
                print(f"askaloud: {error}", file=sys.stderr)
            return
        muted = self._dead_chunks * CHUNK_SECONDS > PATIENCE_SECONDS
        self._status.show(
            progress.level, progress.words or ("Silence. Is it muted?" if muted else "Listening...")
        )
        if progress.ended and not self._push_to_talk:
            with self._status.aside():
                self._finish_turn(turn, by_hand=False)

    def _begin_turn(self) -> Turn:
        talk, microphone = self._talk, self._microphone
        self._turn = Turn(talk.asker, talk.conversation, microphone.rate, microphone.channels, talk.today)
        self._damaged = False
        return self._turn

    def _finish_turn(self, turn: Turn, by_hand: bool) -> None:
        with reporting():
            if self._damaged:  # the lost word might have been "not"
                raise InputError(
                    "Some sound was lost (input overflow). Say it again, with fewer programs running."
                )
            answer = turn.finish()
            if answer.transcript or by_hand:  # a cough needs no reply
                self._talk.show(answer)
        self._drop_turn()

    def _drop_turn(self) -> None:
        if self._turn:
            self._turn.close()
        self._turn = None

    def _read_lines(self) -> None:
        # Unbuffered, since Python can't exit while a thread waits inside `sys.stdin`.
        with open(0, "rb", buffering=0, closefd=False) as keys:
            for line in keys:
                self._events.put(line.decode(errors="replace").strip())
            if keys.isatty():  # Ctrl-D; with any other input, its end only means that no more will be typed
                self._events.put("/quit")
