"""What a compilation gives, and the facts that its user should know."""
