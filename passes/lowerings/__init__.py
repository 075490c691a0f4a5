"""Ways to compute an op from simpler ones. They know no target."""
