"""The skill rules: climbing and squeezing by the game system's own checks."""
