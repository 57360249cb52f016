"""What a move or a change in the world comes to: a stop, a fall or nothing."""
