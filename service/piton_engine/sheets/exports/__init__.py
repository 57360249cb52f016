"""Actors that were exported from Foundry as JSON, read as the module would read them live."""
