"""The map as the rules see it: floors, footing, courses, and what players may know of it."""
