"""Files in, a `Site` out."""
