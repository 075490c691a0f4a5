"""Checks that a result computes what its source does."""
