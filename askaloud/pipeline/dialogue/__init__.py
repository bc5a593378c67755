"""Conversations: each turn is read in the light of the last answer.

Every answer gets `chips` and `summary`, so this package imports nothing by itself: a single question must
not pay for the rest.
"""
