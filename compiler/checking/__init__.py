"""`--check`: judges a file as it stands, on the real runtime or by the declarations."""
