"""The picture of a route in profile: what is in it and where, for a dialog, a card or a sheet."""
