site_name: topictree
site_description: A map page, breadcrumbs and sitemap.xml for any static site.

theme:
  name: readthedocs

plugins:
  - search
  - topictree:
      breadcrumbs: replace

validation:
  anchors: warn
  omitted_files: warn

nav:
  - Getting started: index.md
  - Guides:
      - mkdocs.md
      - nav.md
      - sphinx.md
      - recipes.md
      - parents.md
      - review.md
      - privacy.md
      - ci.md
  - Outputs:
      - map.md
      - Breadcrumbs: trails.md
      - blocks.md
      - sitemap-xml.md
      - search.md
      - exports.md
      - templates.md
  - Checks:
      - check.md
      - diff.md
      - hosts.md
      - eval.md
  - Reference:
      - options.md
      - commands.md
      - formats.md
      - pages.md
      - safety.md
      - limits.md
      - glossary.md
  - Inside:
      - method.md
      - speed.md
      - code.md
