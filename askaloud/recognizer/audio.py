"""Audio of any common kind, as the 16 kHz mono samples that the engines take."""

import io
import os
import wave
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import av
import numpy as np
from numpy.typing import NDArray

from askaloud.recognizer.formats import DEMUXERS
from askaloud.support.errors import InputError

RATE = 16_000  # samples a second, as both acoustic models want
MAX_SECONDS = 120  # far longer than a question, and it bounds the memory
MOST_LOST = 0.3  # seconds of bad packets: one of FLAC's at 16 kHz. More could hide a whole word.
MIN_RATE, MAX_RATE = 4_000, 384_000  # from below a telephone's to above a studio's

Audio: TypeAlias = str | os.PathLike[str] | bytes | BinaryIO
Samples: TypeAlias = NDArray[np.float32]  # mono at RATE; full scale is 1

# Without these FFmpeg would follow a playlist to other files, or to the network.
_CONTAINERS = {"protocol_whitelist": "none", "format_whitelist": DEMUXERS}
# FFmpeg would search a WAV file's first 32 packets for another format, which takes longer than decoding it.
_CONTAINERS["max_probe_packets"] = "1"
# A tag that is not UTF-8 would stop PyAV before version 19, which escapes such bytes and lacks the option.
_LENIENT: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}


def read_audio(audio: Audio, most_seconds: int = MAX_SECONDS) -> Samples:
    """Decode a file, given by its path, its bytes or an open binary file. Its content decides the format."""
    name = f"'{os.fspath(audio)}'" if isinstance(audio, str | os.PathLike) else "The recording"
    try:
        with ExitStack() as stack:
            if isinstance(audio, str | os.PathLike):
                if not Path(audio).is_file():
                    raise InputError(f"{name} is not a file.")
                audio = stack.enter_context(Path(audio).open("rb"))
            pieces, length = [], 0
            for piece in _decode(io.BytesIO(audio) if isinstance(audio, bytes) else audio):
                pieces.append(piece)
                if (length := length + len(piece)) > most_seconds * RATE:
                    raise InputError(f"{name} is longer than the limit of {most_seconds} seconds.")
    except PermissionError as error:
        raise InputError(f"{name} can't be read: {error.strerror}.") from error
    except (av.FFmpegError, OSError, ValueError) as error:
        raise InputError(
            f"{name} is empty, damaged or not audio (WAV, FLAC, MP3, Ogg, M4A, WebM)."
        ) from error
    if not length:
        raise InputError(f"{name} holds no audio.")
    return _finite(np.concatenate(pieces))


def _decode(file: BinaryIO) -> Iterator[Samples]:
    with av.open(file, "r", options=_CONTAINERS, **_LENIENT) as container:
        resampler, lost = _to_mono(), 0.0
        for stream in container.streams.audio[:1]:
            for packet in container.demux(stream):
                try:
                    for frame in packet.decode():
                        yield from _resampled(resampler, frame)
                except (av.FFmpegError, ValueError):  # the second is for a frame of another rate or layout
                    lost += float((packet.duration or 0) * (packet.time_base or 0)) or MOST_LOST
                    if lost > MOST_LOST:
                        raise
        yield from _resampled(resampler, None)


def as_wav(pcm: bytes, rate: int = RATE, channels: int = 1) -> bytes:
    """A recording of interleaved 16-bit samples."""
    file = io.BytesIO()
    with wave.open(file, "wb") as recording:
        recording.setparams((channels, 2, rate, 0, "NONE", ""))
        recording.writeframes(pcm)
    return file.getvalue()


class Resampler:
    """Converts a live signal chunk by chunk, with no click at the seams."""

    def __init__(self, rate: int, channels: int = 1) -> None:
        if not MIN_RATE <= rate <= MAX_RATE:
            raise InputError(f"The sample rate must be from {MIN_RATE} to {MAX_RATE} Hz, not {rate}.")
        if channels < 1:
            raise InputError(f"Audio needs at least one channel, not {channels}.")
        self._rate, self._channels = rate, channels
        self._resampler = _to_mono()
        self._unfinished = b""  # a chunk may end in the middle of a sample

    def feed(self, pcm: bytes) -> Samples:
        """Take interleaved, little-endian 16-bit samples, and give what is ready of the result."""
        pcm = self._unfinished + pcm
        whole = len(pcm) - len(pcm) % (2 * self._channels)
        self._unfinished = pcm[whole:]
        channels = np.frombuffer(pcm[:whole], "<i2").reshape(-1, self._channels)
        mono: Samples = channels.mean(axis=1, dtype=np.float32) / np.float32(32768)
        if self._rate == RATE or not whole:
            return mono
        frame = av.AudioFrame.from_ndarray(mono[np.newaxis], format="flt", layout="mono")
        frame.sample_rate = self._rate
        return np.concatenate([mono[:0], *_resampled(self._resampler, frame)])


def _to_mono() -> av.AudioResampler:
    return av.AudioResampler(format="flt", layout="mono", rate=RATE)


def _resampled(resampler: av.AudioResampler, frame: av.AudioFrame | None) -> Iterator[Samples]:
    if frame and (frame.format.name, frame.layout.nb_channels, frame.sample_rate) == ("s16", 1, RATE):
        # Most recordings are so, and the resampler would take longer than the decoder.
        yield np.frombuffer(frame.planes[0], np.int16, frame.samples) / np.float32(32768)  # type: ignore[call-overload]
        return
    for converted in resampler.resample(frame):
        yield np.frombuffer(converted.planes[0], np.float32, converted.samples)  # type: ignore[call-overload]


def _finite(samples: Samples) -> Samples:
    # A float file can hold anything; some store 16-bit values unscaled.
    return np.nan_to_num(samples, copy=False, posinf=0, neginf=0).clip(-1e6, 1e6)
