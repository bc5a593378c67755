"""The kinds of recording that are read, in a module that loads no decoder."""

DEMUXERS = "wav,w64,flac,mp3,ogg,mov,matroska,aac,aiff,au,caf,amr,asf,nistsphere"  # as FFmpeg names them

# A file's content decides how it is decoded. Its name only tells a recording from a question or a manifest.
AUDIO_SUFFIXES = (
    ".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".m4a", ".mp4", ".aac",
    ".webm", ".aif", ".aiff", ".sph",
)  # fmt: skip
