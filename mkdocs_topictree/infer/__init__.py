"""A `Site` in, a `Tree` out."""
