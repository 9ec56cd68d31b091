"""Findings about one site, and the changes between two. Nothing here prints."""
