import io

import av
import numpy as np
import pytest

from askaloud.recognizer.audio import MAX_SECONDS, RATE, Resampler, read_audio
from askaloud.recognizer.loudness import tidy
from askaloud.support.errors import InputError

QUESTION = "show me trains from denver to salt lake city"


def encode(channels, container="wav", codec="pcm_s16le", rate=RATE):
    file = io.BytesIO()
    layout = "mono" if len(channels) == 1 else "stereo"
    with av.open(file, "w", format=container) as output:
        stream = output.add_stream(codec, rate=rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.array(channels, np.float32), format="fltp", layout=layout)
        frame.sample_rate = RATE
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def hush(seconds, level=0.0):
    return np.random.default_rng(0).normal(0, level, int(seconds * RATE))


@pytest.mark.parametrize(
    ("container", "codec", "rate"),
    [
        ("wav", "pcm_u8", 8_000),
        ("wav", "pcm_s24le", 96_000),
        ("wav", "pcm_s32le", 22_050),
        ("wav", "pcm_f32le", 44_100),
        ("wav", "pcm_mulaw", 8_000),
        ("flac", "flac", 48_000),
        ("mp3", "libmp3lame", 44_100),
        ("ogg", "libopus", 48_000),
        ("ipod", "aac", 44_100),
        ("webm", "libopus", 48_000),
    ],
)
def test_every_format_is_heard_whatever_its_extension(vosk, spoken, tmp_path, container, codec, rate):
    path = tmp_path / "question.wav"
    path.write_bytes(encode([read_audio(spoken(QUESTION))], container, codec, rate))
    assert vosk.hear(path)[0].text == QUESTION


def damaged(recording, packets):
    """The recording with these of its packets scrambled, but for their headers."""
    data = bytearray(recording)
    with av.open(io.BytesIO(recording)) as container:
        for number, packet in enumerate(container.demux(audio=0)):
            if number in packets:
                data[packet.pos + 8 : packet.pos + packet.size] = b"\xfe" * (packet.size - 8)
    return bytes(data)


def test_one_bad_packet_is_passed_over_and_many_are_an_error(vosk, spoken):
    recording = encode([read_audio(spoken(QUESTION))], "adts", "aac", 44_100)
    with pytest.raises(av.FFmpegError), av.open(io.BytesIO(damaged(recording, [30]))) as container:
        list(container.decode(audio=0))
    assert vosk.hear(damaged(recording, [30]))[0].text == QUESTION
    with pytest.raises(InputError, match="damaged"):
        read_audio(damaged(recording, range(30, 60)))


def test_noise_before_and_after_the_speech_is_not_decoded(spoken):
    speech = read_audio(spoken(QUESTION))
    noisy = (
        np.pad(speech, 2 * RATE)
        + hush(4 + (len(speech) + 1) / RATE, speech.std() / 8)[: len(speech) + 4 * RATE]
    )
    assert len(tidy(speech)) <= len(tidy(noisy.astype(np.float32))) < len(speech) + RATE


RECORDINGS = {
    "silent left channel": lambda a, b: [np.r_[a, b] * 0, np.r_[a, b]],
    "30 dB too quiet": lambda a, b: [np.r_[a, b] / 32],
    "quiet, after a click": lambda a, b: [np.r_[hush(0.01, 0.3), hush(1), a / 32, b / 32]],
    "long silences": lambda a, b: [np.r_[hush(20), a, b, hush(20)]],
    "long room noise": lambda a, b: [np.r_[hush(10, 0.002), a, b, hush(10, 0.002)]],
    "a pause inside": lambda a, b: [np.r_[a, hush(2, 0.001), b]],
    "an offset": lambda a, b: [np.r_[a, b] / 4 + 0.3],
}


@pytest.mark.parametrize("kind", RECORDINGS)
def test_real_recordings_give_the_clean_words(recognizer, spoken, kind):
    halves = read_audio(spoken("show me trains from denver")), read_audio(spoken("to salt lake city"))
    assert recognizer.hear(encode(RECORDINGS[kind](*halves)))[0].text == QUESTION


def test_a_path_its_bytes_and_an_open_file_are_alike(spoken):
    path = spoken(QUESTION)
    with path.open("rb") as file:
        assert np.array_equal(read_audio(file), read_audio(str(path)))
    assert np.array_equal(read_audio(path.read_bytes()), read_audio(path))


def test_a_tag_that_is_not_utf_8_does_no_harm():
    file = io.BytesIO()
    with av.open(file, "w", format="wav") as output:
        output.metadata["title"] = "Caf?"
        stream = output.add_stream("pcm_s16le", rate=RATE, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.ones((1, 800), np.int16), format="s16", layout="mono")
        frame.sample_rate = RATE
        output.mux([*stream.encode(frame), *stream.encode(None)])
    assert b"Caf?" in file.getvalue()
    assert len(read_audio(file.getvalue().replace(b"Caf?", b"Caf\xe9"))) == 800


@pytest.mark.parametrize("content", [b"", b"not audio at all\n" * 99, b"RIFF\0\0\0\0WAVE"])
def test_what_is_not_audio_is_named(tmp_path, content):
    (tmp_path / "bad.wav").write_bytes(content)
    with pytest.raises(InputError, match=r"bad\.wav' is empty, damaged or not audio"):
        read_audio(tmp_path / "bad.wav")


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "gone.wav", tmp_path):
        with pytest.raises(InputError, match="is not a file"):
            read_audio(path)


def test_a_playlist_is_not_followed(spoken, tmp_path, monkeypatch):
    (tmp_path / "other.wav").write_bytes(spoken(QUESTION).read_bytes())
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="not audio"):
        read_audio(b"ffconcat version 1.0\nfile other.wav\n")


def test_the_length_limit(wav):
    with pytest.raises(InputError, match=f"limit of {MAX_SECONDS} seconds"):
        read_audio(wav(hush(MAX_SECONDS + 1)))


@pytest.mark.parametrize("seconds", [0.01, 0.15, 3])
def test_nothing_is_left_of_silence(seconds):
    assert len(tidy(np.zeros(int(seconds * RATE), np.float32))) == 0


def test_a_short_sound_survives():
    assert len(tidy(hush(0.15, 0.1).astype(np.float32))) == 0.15 * RATE


@pytest.mark.parametrize("rate", [8_000, 16_000, 44_100])
def test_the_resampler_keeps_a_tone_across_ragged_chunks(rate):
    tone = np.sin(2 * np.pi * 440 * np.arange(rate) / rate) * 16384
    pcm = np.repeat(tone, 2).astype("<i2").tobytes()
    resampler = Resampler(rate, channels=2)
    result = np.concatenate([resampler.feed(pcm[start : start + 333]) for start in range(0, len(pcm), 333)])
    assert len(result) > RATE - 50
    assert np.allclose(
        result[50:], np.sin(2 * np.pi * 440 * np.arange(50, len(result)) / RATE) / 2, atol=0.01
    )
