"""What several rewrites share. Nothing here is a rewrite."""
