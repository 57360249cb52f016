"""What a finished action comes to: its outcome and its cards."""
