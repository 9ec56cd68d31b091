"""The words of a heading or a crumb as a reader sees them."""

from ...markup.parser import Element, Text, clean_text

_PERMALINKS = ".headerlink, .hash-link, .header-anchor, .anchor-link, .anchorjs-link"
_ICONS = "svg, .material-icons, [class*=material-icons-], [class*=material-symbols], mat-icon"
_FORMULA_SOURCES = "annotation, annotation-xml, .MathJax_Preview"
# What a reader does not see, as far as the markup alone shows.
UNSEEN = (
    "[hidden], .sr-only, .visually-hidden, .screen-reader-text, .mw-editsection, "
    "[style*='display:none' i], [style*='display: none' i], "
    "[style*='visibility:hidden' i], [style*='visibility: hidden' i]"
)
NO_WORDS = f"{_PERMALINKS}, {_ICONS}, {_FORMULA_SOURCES}, {UNSEEN}, rt, rp"
_PLAIN = frozenset({"a", "b", "br", "code", "em", "i", "span", "strong", "wbr"})
_BREAKS = frozenset({"br", "div", "p"})


def label_of(element: Element) -> str:
    parts = []
    waiting = list(element.children)[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, Text):
            parts.append(node.data)
        elif isinstance(node, Element) and not _is_decoration(node, element):
            parts.append(" " * (node.tag in _BREAKS))
            waiting += list(node.children)[::-1]
    return clean_text("".join(parts).replace("\u200b", "")).strip(" ¶")


def _is_decoration(node: Element, label: Element) -> bool:
    if node.tag == "a" and (node.attr("href") or "").startswith("#"):
        # Some themes wrap the whole heading in its permalink.
        if node.text.strip() == label.text.strip():
            return False
        if not any(map(str.isalnum, node.text)):
            return True
    if node.attr("aria-hidden") == "true":
        # A formula may be drawn with no copy in MathML beside it.
        return not node.matches(".katex-html:only-child")
    # Preparing the selector would take longer than all the rest.
    is_plain = node.tag in _PLAIN and all(node.attr(name) is None for name in ("class", "hidden", "style"))
    return not is_plain and node.matches(NO_WORDS)
