"""The tree as an `llms.txt` (llmstxt.org), with a section for each top topic."""

from collections.abc import Iterator
from itertools import chain, count

from ...markup import marks
from ...markup.parser import clean_text
from ...messages import Notice
from ...site import Node, Site, Tree
from ...site.planned import Output
from ..descriptions import own_descriptions
from .tree_formats import label

# The format's own parser decodes no escape, so text goes in as it is. It ends a link's title at any bracket.
_WIDE_BRACKETS = str.maketrans("[]", "［］")
_INTRODUCTION = "The pages of this site, by topic."
_URL_ESCAPES = str.maketrans({"(": "%28", ")": "%29", "\\": "%5C"})


def plan_llms(site: Site, tree: Tree) -> Output:
    """The file for the site itself. Its mark tells it from one that the user wrote, or made with `tree`."""
    text, notices = as_llms(site, tree, f"{_INTRODUCTION}\n\n{marks.LLMS_MARK}")
    path = site.mount_of(site.home)[1] + marks.LLMS_FILE
    return Output(files={path: f"{text}\n".encode(errors="replace")}, notices=tuple(notices))


def as_llms(site: Site, tree: Tree, introduction: str = _INTRODUCTION) -> tuple[str, list[Notice]]:
    noindex = {page.id for page in site.tree_pages.values() if page.noindex}
    hidden, tree = tree.by_id.keys() & (noindex | site.kept_back.unquoted), site.kept_back.named(tree)
    descriptions = own_descriptions(site)
    parts = [f"# {clean_text(site.name or label(tree.home))}"]
    if site.home not in hidden and (summary := site.pages[site.home].description):
        parts.append(f"> {clean_text(summary)}")
    parts.append(introduction)
    # A section named Optional would tell readers that they may drop its links.
    headings = {"optional"}
    for topic, nodes in _topics(tree).items():
        if pages := [node for node in nodes if node.kind == "page" and node.id not in hidden]:
            parts.append(f"## {_unused(clean_text(label(topic)), headings)}")
            parts.append("\n".join(_item(node, descriptions.get(node.id)) for node in pages))
    return "\n\n".join(parts), list(_notices(site, hidden))


def _topics(tree: Tree) -> dict[Node, list[Node]]:
    """The nodes of each top branch. Home's section holds home and its childless children."""
    topics = {tree.home: [tree.home]}
    topic = tree.home
    for node in tree.nodes[1:]:
        if node.parent == tree.home.id:
            topic = node if tree.children[node.id] else tree.home
        topics.setdefault(topic, []).append(node)
    return topics


def _unused(heading: str, used: set[str]) -> str:
    """The heading, with a number if it is in use, since readers keep sections by their heading."""
    names = chain([heading], (f"{heading} ({number})" for number in count(2)))
    name = next(name for name in names if name.casefold() not in used)
    used.add(name.casefold())
    return name


def _item(node: Node, description: str | None) -> str:
    link = (
        f"- [{clean_text(label(node)).translate(_WIDE_BRACKETS)}]({(node.url or '').translate(_URL_ESCAPES)})"
    )
    return f"{link}: {clean_text(description)}" if description else link


def _notices(site: Site, hidden: set[str]) -> Iterator[Notice]:
    if hidden:
        yield Notice(
            f"llms.txt leaves out {len(hidden):,} of the pages, because they are marked noindex, hidden from the nav "
            "or not in the builder's sitemap.",
            tuple(sorted(hidden)),
        )
    if site.base_url is None:
        yield Notice(
            "The links in llms.txt start at the site's root, for want of a URL. Set base_url or --base-url."
        )
