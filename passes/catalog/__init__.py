"""The built-in passes, and the built-in rewrites in the order of trial. No others run."""
