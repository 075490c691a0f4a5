"""The `tfl` dialect's own rewrites."""
