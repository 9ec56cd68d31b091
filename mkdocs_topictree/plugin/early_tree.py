"""The tree of a site whose pages have their content but no theme yet, so that the theme can be given a nav."""

import html
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from msgspec import structs

from ..errors import InputError
from ..options import Options
from ..site import Tree
from .editions import Edition, build_facts
from .finish import log_notices
from .settings import completed
from .title_text import plain_title

_PAGE = """<!doctype html>
<html><head><meta charset="utf-8"><title>{title}</title>
<meta name="description" content="{description}"><meta name="robots" content="{robots}">
</head><body><main>{content}</main></body></html>
"""


def early_tree(editions: Sequence[Edition], config: MkDocsConfig, options: Options) -> Tree | None:
    """The tree of the last edition, or None if it has no pages to arrange. Raises TopicTreeError.

    It logs only what inference has to say. The rest is said of the finished site, which has every page.
    """
    from ..pipeline.analysis import analyse, analysis_of

    edition, main = editions[-1], editions[0]
    if main.is_closed and not options.home:
        return None
    # Options and the lock file count from the main language's home.
    main_home = {id_: file for id_, file in main.files.items() if id_ == main.nav.home}
    with tempfile.TemporaryDirectory(prefix="topictree-") as name:
        folder = Path(name)
        for id_, file in (main_home | dict(edition.files)).items():
            (folder / id_).parent.mkdir(parents=True, exist_ok=True)
            (folder / id_).write_bytes(_without_theme(file))
        facts = build_facts([replace(own, tree=None) for own in editions], config)
        try:
            # These pages would push the finished ones out of the cache.
            settings = structs.replace(completed(options, config, editions, folder), cache=None)
            early = analyse(folder, settings, facts=facts)
        except InputError:
            return None
        if edition is main and early.notices:
            later = analysis_of(early.site, settings, replace(facts, published_trees=(early.tree,))).notices
            log_notices(notice for notice in early.notices if notice not in later)
    return early.tree if edition is main else _from_home(early.tree, edition.nav.home)


def _without_theme(file: File) -> bytes:
    page = file.page
    if page is None or not file.is_documentation_page():
        return file.content_bytes
    title, content = html.escape(plain_title(page.title)), page.content or ""
    return _PAGE.format(
        title=title,
        description=html.escape(str(page.meta.get("description", ""))),
        robots=html.escape(str(page.meta.get("robots", "noindex" if page.meta.get("noindex") else ""))),
        content=content if "<h1" in content else f"<h1>{title}</h1>{content}",
    ).encode(errors="xmlcharrefreplace")


def _from_home(tree: Tree, home: str) -> Tree | None:
    """A language's own tree, without the main language's home above it."""
    if home not in tree.by_id:
        return None
    others = (node for node in tree.nodes[1:] if node.id != home)
    nodes = (replace(node, parent=home) if node.parent == tree.home.id else node for node in others)
    return replace(tree, nodes=(replace(tree.by_id[home], parent=None), *nodes))
