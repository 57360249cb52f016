"""What every method shares: how one is declared, the limits on a message, and the errors."""
