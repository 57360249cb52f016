"""The odds of falls and of whole trips, for buttons and the planner."""
