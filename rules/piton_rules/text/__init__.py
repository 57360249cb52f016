"""Words: translated messages, errors, and lengths and names as people type them."""
