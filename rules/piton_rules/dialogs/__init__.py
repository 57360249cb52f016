"""The Climb dialog, the Fall form and the region form, and the actions that their buttons send."""
