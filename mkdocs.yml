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
  - Start here:
      - vault.md
      - built-site.md
      - manual.md
  - Set up your builder:
      - mkdocs.md
      - sphinx.md
      - recipes.md
      - hosts.md
  - Shape the tree:
      - topics.md
      - parents.md
      - improve.md
      - review.md
      - privacy.md
  - Add navigation:
      - trails.md
      - map.md
      - nav.md
      - blocks.md
      - templates.md
  - Be found:
      - sitemap-xml.md
      - search.md
  - Check before you publish:
      - check.md
      - diff.md
      - ci.md
      - exports.md
  - Reference:
      - options.md
      - commands.md
      - formats.md
      - pages.md
      - safety.md
      - limits.md
      - glossary.md
  - How it works:
      - method.md
      - topics-method.md
      - eval.md
      - measurements.md
      - speed.md
      - code.md
