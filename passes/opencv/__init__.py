"""The rewrites that only OpenCV needs: those that use its own layers."""
