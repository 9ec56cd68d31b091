"""Which blocks each page gets, and their markup."""

import html
from collections.abc import Mapping
from functools import cache, partial
from typing import get_args

from msgspec.structs import replace

from ...markup import marks
from ...options import BlockName, Options
from ...site import BuildFacts, Detail, Site, Tree
from ...site.planned import Insertions, Outcome
from ..templating import as_ascii, asset_text, fill_element
from ..words import words_for
from .contents import Contents

_STYLE = "blocks.css"
_FROM_PASSAGES = frozenset({"backlinks", "related"})


def detail_for_blocks(options: Options, site: Site | None = None) -> Detail:
    """What must be read of each page. Only a site that has been read can tell of its placeholders."""
    asked = set(options.blocks).union(
        *(page.block_placeholders for page in site.tree_pages.values()) if site else ()
    )
    return Detail.PASSAGES if asked & _FROM_PASSAGES else Detail.NONE


def with_blocks(
    insertions: Mapping[str, Insertions], site: Site, tree: Tree, options: Options, facts: BuildFacts
) -> dict[str, Insertions]:
    """Raises OptionError for a faulty template or label."""
    names: tuple[str, ...] = get_args(BlockName)

    def blocks_of(page_id: str) -> list[str]:
        page = site.pages[page_id]
        by_option = set(options.blocks) - {"pager"} if page.shows_pager else options.blocks
        wanted = page.block_placeholders.union(by_option) - page.blocks_off
        return [
            name for name in names if name in wanted and name not in facts.without_blocks.get(page_id, ())
        ]

    contents, words = Contents(site, tree, blocks_of), cache(partial(words_for, options=options))
    fill = partial(fill_element, options.templates)
    planned = dict(insertions)
    for page_id in (node.id for node in tree.nodes if node.kind == "page"):
        blocks = tuple(
            (
                name,
                as_ascii(
                    fill(
                        f"block_{name}.html",
                        "nav",
                        name,
                        page_id,
                        words=words(site.pages[page_id].lang),
                        **values,
                    )
                ),
            )
            for name in blocks_of(page_id)
            if (values := contents.values(name, page_id))
        )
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
