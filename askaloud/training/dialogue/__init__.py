"""Growing a tailored domain's dialogue."""
