"""Which blocks each page gets, and their markup."""

import html
from collections.abc import Mapping
from functools import cache, partial, reduce
from importlib import import_module
from operator import or_

from msgspec.structs import replace

from ...markup import marks
from ...options import BLOCK_NAMES, Options
from ...site import BuildFacts, Detail, Site, Tree
from ...site.planned import Insertions, Outcome
from ..templating import as_ascii, asset_text, fill_element
from ..words import words_for
from .context import Context

_STYLE = "blocks.css"


def detail_for_blocks(options: Options, site: Site | None = None) -> Detail:
    """What must be read of each page. Only a site that has been read can tell of its placeholders."""
    asked = set(options.blocks).union(
        *(page.block_placeholders for page in site.tree_pages.values()) if site else ()
    )
    return reduce(or_, (import_module(f".{name}", __package__).DETAIL for name in asked), Detail.NONE)


def with_blocks(
    insertions: Mapping[str, Insertions], site: Site, tree: Tree, options: Options, facts: BuildFacts
) -> dict[str, Insertions]:
    """The insertions with each page's blocks. Raises OptionError for a faulty template or label."""

    def blocks_of(page_id: str) -> list[str]:
        page = site.pages[page_id]
        by_option = set(options.blocks) - {"pager"} if page.shows_pager else options.blocks
        wanted = page.block_placeholders.union(by_option) - page.blocks_off
        return [
            name
            for name in BLOCK_NAMES
            if name in wanted and name not in facts.without_blocks.get(page_id, ())
        ]

    context, words = Context(site, tree, blocks_of), cache(partial(words_for, options=options))
    # A block's work on the whole site is done when a page first asks for it.
    contents = cache(lambda name: import_module(f".{name}", __package__).contents(context))
    planned = dict(insertions)
    for page_id in (node.id for node in tree.nodes if node.kind == "page"):
        blocks: tuple[tuple[str, bytes], ...] = ()
        for name in blocks_of(page_id):
            if any((values := contents(name)(page_id)).values()):
                values["words"] = words(site.pages[page_id].lang)
                markup = fill_element(options.templates, f"block_{name}.html", "nav", name, page_id, **values)
                blocks += ((name, as_ascii(markup)),)
        if blocks:
            href = html.escape(site.href(page_id, _style_path(site)))
            style = as_ascii(f'<link rel="stylesheet" {marks.MARK}="asset" href="{href}"/>')
            planned[page_id] = replace(planned.get(page_id, Insertions()), blocks=blocks, block_style=style)
    return planned


def block_assets(site: Site, options: Options) -> dict[Outcome, tuple[str, bytes]]:
    text = f"/* {marks.GENERATED_FILE} */\n{asset_text(options.templates, _STYLE)}"
    return {Outcome.NEEDS_BLOCK_STYLE: (_style_path(site), text.encode())}


def _style_path(site: Site) -> str:
    return site.mount_of(site.home)[1] + marks.ASSET_FOLDER + _STYLE
