"""From a recognizer's hypotheses to the one that was meant."""
