"""All that only `train` runs. Code that answers a question never imports it."""
