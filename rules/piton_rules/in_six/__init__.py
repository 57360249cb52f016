"""The in-six rules: one d6 against a chance, and on a failure the rows that a d20 gives."""
