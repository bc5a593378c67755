"""The page, the JSON API and the audio WebSocket that `askaloud serve` offers."""
