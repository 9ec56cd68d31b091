"""A `Site` and its `Tree` in, the text of each output out."""
