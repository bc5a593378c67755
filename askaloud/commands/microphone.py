"""Sound from a device, through PortAudio. Nothing else in askaloud imports sounddevice."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from askaloud.support.errors import InputError
from askaloud.support.extras import require_extra

CHUNK_SECONDS = 0.08  # short enough for the words to keep up with the speaker
LIST_THEM = "`askaloud listen --list-devices` shows the choices."


@dataclass(frozen=True, slots=True)
class Sound:
    pcm: bytes
    after_gap: bool = False  # the device's buffer overflowed, and some sound before this was lost


class Microphone:
    """Opens a device at its own rate. `deliver` is called on PortAudio's thread, and must not wait."""

    def __init__(self, device: str | None, deliver: Callable[[Sound], None]) -> None:
        sounddevice = _sounddevice()
        found = _find(sounddevice, device)
        self.name: str = found["name"]
        self.rate = round(found["default_samplerate"])
        # Many interfaces have the microphone on one side of a stereo pair; a sound server offers 32 channels.
        self.channels: int = min(found["max_input_channels"], 2)
        try:
            self._stream = sounddevice.RawInputStream(
                samplerate=self.rate,
                blocksize=round(self.rate * CHUNK_SECONDS),
                device=found["index"],
                channels=self.channels,
                dtype="int16",
                callback=lambda pcm, _frames, _time, status: deliver(
                    Sound(bytes(pcm), status.input_overflow)
                ),
            )
            self._stream.start()
        except sounddevice.PortAudioError as error:
            raise InputError(
                f"'{self.name}' can't be opened ({error.args[0]}). Close any program that is using it, "
                f"or pick another with --device: {LIST_THEM}"
            ) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # PortAudio waits for the device's last buffer, which one that has hung will never give.
        closing = threading.Thread(target=self._stream.close, daemon=True)
        closing.start()
        closing.join(1)


def list_devices() -> list[list[str]]:
    """Each input device's number, name and rate, and whether it is the default."""
    sounddevice = _sounddevice()
    default = sounddevice.default.device[0]
    return [
        [str(d["index"]), d["name"], f"{d['default_samplerate']:.0f} Hz", "yes" * (d["index"] == default)]
        for d in _inputs(sounddevice)
    ]


def _find(sounddevice: Any, device: str | None) -> Any:
    inputs = _inputs(sounddevice)
    chosen = int(device) if device and device.isdecimal() else device
    with suppress(ValueError, OverflowError, sounddevice.PortAudioError):
        return sounddevice.query_devices(chosen, "input")
    if device is None:  # the system names no default
        return inputs[0]
    raise InputError(f"'{device}' is not the number or the name of exactly one microphone. {LIST_THEM}")


def _inputs(sounddevice: Any) -> list[Any]:
    if inputs := [device for device in sounddevice.query_devices() if device["max_input_channels"]]:
        return inputs
    raise InputError("No microphone was found. Plug one in, or type your questions in `askaloud chat`.")


def _sounddevice() -> Any:
    require_extra("listen", "sounddevice")
    try:
        import sounddevice
    except OSError:
        raise InputError(
            "The PortAudio library is missing. On Debian or Ubuntu: sudo apt install libportaudio2"
        ) from None
    except Exception as error:  # the import starts PortAudio, and takes its own error class down with it
        raise InputError(f"The sound system can't be reached ({error.args[0]}).") from None
    return sounddevice
