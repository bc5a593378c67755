"""The HTML report: one file that holds its own plots, recordings, style and script."""
