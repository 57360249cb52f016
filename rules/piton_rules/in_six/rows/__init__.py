"""The rows of a failure: where it goes wrong, running its steps, and the questions that they ask."""
