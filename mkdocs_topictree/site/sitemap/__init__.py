"""The sitemap that a site comes with, which says what its author wants found."""
