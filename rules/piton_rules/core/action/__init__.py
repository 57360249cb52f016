"""One action being resolved: its facts, form, conditions, time and checks."""
