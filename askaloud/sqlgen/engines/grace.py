"""How long to wait for a server beyond a query's time limit."""

GRACE_SECONDS = 2  # for a live server to say that it stopped the query itself
