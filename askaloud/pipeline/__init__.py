"""Joins the stages: asking, choosing among hypotheses, dialogue, training and batches."""
