"""Jumping across a gap."""
