"""How to draw a node of each op type, beyond what its definition says."""
