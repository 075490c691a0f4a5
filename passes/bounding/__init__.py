"""Sizes that depend on the data, for targets that need every size before they run."""
