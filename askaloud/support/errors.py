"""Faults that a user can mend. Each message is one line that names the cause."""


class AskaloudError(Exception):
    """The base of every error that askaloud raises on purpose."""


class InputError(AskaloudError):
    """A question, recording or input file can't be read, or is past a limit."""


class DomainError(AskaloudError):
    """A domain folder or its trained model is missing, malformed or too new."""


class DatabaseError(AskaloudError):
    """The database can't be reached, refused a query or took too long."""


class RecognizerError(AskaloudError):
    """A speech engine or its acoustic model is missing or failed."""


class StorageError(AskaloudError, OSError):
    """A file can't be written. It is made as an `OSError` is, from a number, its words and the path."""

    def __str__(self) -> str:
        return f"Can't write {self.filename}: {self.strerror}."


class UnusableExample(AskaloudError):
    """An example's SQL has no frame, or its words don't give the frame's values."""
