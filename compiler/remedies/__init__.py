"""What would get a refused model compiled. Each remedy is tried before it is offered."""
