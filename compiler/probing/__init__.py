"""`make probe`: holds the declarations of a target to its real releases."""
