"""Conversations: each turn is read in the light of the last answer. A single question imports none of it."""
