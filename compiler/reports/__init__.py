"""`--report`: the facts of a run, as JSON for scripts and as a page for people."""
