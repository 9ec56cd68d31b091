"""Running `check` and `diff` on small sites."""

import json

from sites import links, page, topictree


def linked_site(files, home_body="", **home):
    """The files, with a home page that links to each page among them and ends with `home_body`."""
    pages = [path for path in files if path.endswith(".html")]
    return {"index.html": page("Home", links(*pages) + home_body, **home), **files}


def findings(root, *flags, status=None):
    """Doubt about parents is left out, since it is inference that decides it."""
    run = topictree(
        "check", root, "--format", "json", "--severity=uncertain-parent=off", *flags, status=status
    )
    return json.loads(run.out)["findings"]


def faults(root, *flags, status=None):
    return [
        (found["rule"], found["page"], found["target"]) for found in findings(root, *flags, status=status)
    ]


def changes(old, new, *flags, status=None):
    """The kinds of change that `diff` saw any of."""
    result = json.loads(topictree("diff", old, new, "--format", "json", *flags, status=status).out)
    assert result.pop("format") == 1
    return {kind: found for kind, found in result.items() if found}


def sitemap(*urls):
    entries = "".join(f"<url><loc>{url}</loc></url>" for url in urls)
    return f'<?xml version="1.0"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'
