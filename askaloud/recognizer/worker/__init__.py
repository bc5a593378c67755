"""The process that runs a speech engine.

Vosk and pynini each carry their own OpenFst, and the two can't share a process: nothing here may import
pynini. A process of its own also keeps an engine's crash away from the caller.
"""
