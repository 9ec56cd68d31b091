"""The pages whose text links to a page, each with its sentence."""

from typing import Any

from ...site import Detail
from .context import Contents, Context
from .text_links import TextLink

DETAIL = Detail.PASSAGES
MOST_BACKLINKS = 50


def contents(context: Context) -> Contents:
    def values(page_id: str) -> dict[str, Any]:
        links = context.links_to.get(page_id, [])
        shown = links[:MOST_BACKLINKS]
        items = [context.item(page_id, link.source)._replace(sentence=_parts(link)) for link in shown]
        return {"items": items, "more": len(links) - len(shown)}

    return values


def _parts(link: TextLink) -> tuple[str, ...]:
    if not link.sentence:
        return ()
    return link.sentence.partition(link.text) if link.text else (link.sentence, "", "")
