"""The machinery that applies rewrites: the two drivers, costs, refusals and the session."""
