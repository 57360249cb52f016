"""The engine: the rules, sheets, house rules and planner behind one call. It has no socket, thread or key."""
