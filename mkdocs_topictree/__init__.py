"""Works out a static site's topic hierarchy, and writes a map page, breadcrumbs and sitemap.xml.

The names in `__all__` are the public API. Everything else in the package may change between releases.
"""
