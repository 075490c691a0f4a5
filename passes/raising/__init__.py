"""Exporters' expansions, turned back into the op that they mean."""
