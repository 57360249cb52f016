"""What every rule set shares: the action being resolved, the ground, trips, conditions, falls and odds."""
