"""The page that the theme builds for the map, which is filled in afterwards."""

import html
import json

import markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from .. import markup, urls
from ..marks import MAP_PLACEHOLDER, MARK
from ..options import Options
from ..render.words import words_for
from .languages import current_language, localize

_SOURCE = """---
title: {quoted_title}
---
<h1>{title}</h1>

<div data-topictree="map" data-topictree-generated="placeholder"></div>
"""


def add_placeholder(files: Files, config: MkDocsConfig, options: Options) -> None:
    """Adds nothing where the user has a page for the map, or any other page at its address."""
    if not options.map or any(_asks_for_map(file) for file in files):
        return
    title = html.escape(words_for(current_language(config), options)["map_title"])
    path = (options.map_path or "sitemap").strip("/")
    file = File.generated(
        config,
        urls.without_suffix(path) + ".md",
        content=_SOURCE.format(title=title, quoted_title=json.dumps(title, ensure_ascii=False)),
        inclusion=InclusionLevel.NOT_IN_NAV,
    )
    localize(file, config)
    if not any(file.src_uri == other.src_uri or file.dest_uri == other.dest_uri for other in files):
        files.append(file)


def _asks_for_map(file: File) -> bool:
    is_left_out = file.inclusion in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)
    if is_left_out or not (file.is_documentation_page() or urls.is_html(file.src_uri)):
        return False
    try:
        source = file.content_bytes
    except OSError:  # MkDocs reports it, unless another plugin supplies the page's text
        return False
    if MARK.encode() not in source:
        return False
    if file.is_documentation_page():
        # A page that only shows the element as code does not ask for the map.
        source = markdown.markdown(source.decode("utf-8-sig", "replace"), extensions=["fenced_code"]).encode()
    return markup.parse(source).select_one(MAP_PLACEHOLDER) is not None
