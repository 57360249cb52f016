"""The house rules window: Python describes each page and makes each change, and the module only draws."""
