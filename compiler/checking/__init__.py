"""`--check`: judges a file as it stands, by the declarations that drive legalization."""
