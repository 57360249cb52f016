"""A fall: where it ends, who may react, and its damage."""
