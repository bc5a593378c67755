"""An outline's parts become a frame. No word is looked at here."""
