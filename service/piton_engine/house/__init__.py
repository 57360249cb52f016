"""House rules: overlays on the core pack."""
