"""Simplifications. They run before lowering, and again after it where the result is legal."""
