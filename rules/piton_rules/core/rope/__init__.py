"""Ropes, belays and pitons, and where they stop a fall."""
