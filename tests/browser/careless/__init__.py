"""A table at which anybody does anything at any time. `tests/browser/test_careless.py` plays it.

`ground` makes a map and knows its heights, `steps` is what people do, `view` is what the table then looks like, and
`checks` holds that to the promises. Nothing here imports Piton's rules.
"""
