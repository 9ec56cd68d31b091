site_name: The Home Workstand
site_description: Looking after an everyday bicycle with a few tools and a free hour.
site_url: https://example.org/workstand/

theme:
  name: readthedocs
  custom_dir: overrides

plugins:
  - search
  - topictree:
      # With no nav, this theme's own trail is only "Home / page".
      breadcrumbs: replace
