site_name: Allotment
site_url: https://example.org/
theme: {name: null, custom_dir: theme}
plugins:
  - topictree:
      map: false
      exclude: [accounts.md]
      lock: topictree.lock
