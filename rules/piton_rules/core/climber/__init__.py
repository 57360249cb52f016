"""What a character brings: senses, grip, gear, features and saves."""
