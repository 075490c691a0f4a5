"""The rewrites that only Barracuda needs."""
