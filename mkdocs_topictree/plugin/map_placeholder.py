"""The page that the theme builds for the map, which is filled in afterwards."""

import html
import json
from itertools import chain, count
from pathlib import Path

import markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from .. import urls
from ..errors import OptionError
from ..markup import parser
from ..markup.marks import MAP_PLACEHOLDER, MARK
from ..messages import Notice
from ..options import Options
from ..outputs.map.addresses import map_file, moved_notice
from ..outputs.words import words_for
from .languages import current_language, language_folder, localize
from .withheld import encrypts_every_page

# `draft` means nothing to MkDocs. It keeps the page out of the RSS plugin's feeds.
_SOURCE = """---
title: {quoted_title}
draft: true
hide: [toc]
---
<h1>{title}</h1>

<div data-topictree="map" data-topictree-generated="placeholder"></div>
"""


def add_placeholder(files: Files, config: MkDocsConfig, options: Options, scratch: Path) -> list[Notice]:
    """Add a page for the map, unless the user has one. Raises OptionError for a faulty `map_path`."""
    if not options.map or not files.documentation_pages() or encrypts_every_page(config):
        return []
    if any(_asks_for_map(file) for file in files):
        return []
    wanted = map_file(options.map_path, as_folder=config.use_directory_urls)
    stem = urls.page_stem(wanted)
    if not stem:
        raise OptionError(f"map_path {options.map_path!r} is the home page. Write it like contents/.")
    free = _free_stem(stem, files, language_folder(config))
    file = File.generated(
        config,
        f"{free}.md",
        abs_src_path=_saved_source(words_for(current_language(config), options)["map_title"], scratch),
        inclusion=InclusionLevel.NOT_IN_NAV,
    )
    file.dest_uri = free + wanted.removeprefix(stem)
    localize(file, config)
    files.append(file)
    return [] if free == stem else [moved_notice(wanted, file.dest_uri)]


def _saved_source(title: str, scratch: Path) -> str:
    """The path of the page's source, which is saved because many plugins fail on a page with no file."""
    title, source = html.escape(title), scratch / "sitemap.md"
    text = _SOURCE.format(title=title, quoted_title=json.dumps(title, ensure_ascii=False))
    source.write_text(text, encoding="utf-8")
    return str(source)


def _free_stem(stem: str, files: Files, folder: str) -> str:
    """The stem, or `name-2` if it is taken. MkDocs would let our page replace the user's without a word."""
    sources = {file.src_uri.lower() for file in files}
    pages = {urls.page_stem(file.dest_uri).lower() for file in files}
    stems = chain([stem], (f"{stem}-{number}" for number in count(2)))
    return next(
        name for name in stems if f"{name}.md".lower() not in sources and (folder + name).lower() not in pages
    )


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
    return parser.parse(source).select_one(MAP_PLACEHOLDER) is not None
