"""The GM's planner: what a route may do to a party."""
