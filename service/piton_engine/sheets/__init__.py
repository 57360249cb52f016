"""Game-system profiles: how a sheet is read."""
