"""A page as an entry of the nav, which may have another title and part to play than the page itself."""

from mkdocs.structure import StructureItem
from mkdocs.structure.pages import Page


class PageInNav(Page):
    """It shares all other state with its page, such as its parent and whether it is being rendered."""

    __slots__ = ("children", "is_index", "is_section", "title", "typeset")

    def __init__(
        self, page: Page, title: str, *, is_index: bool = False, children: list[StructureItem] | None = None
    ) -> None:
        """Material links a section to its entry that `is_index`. An entry with `children` is a section itself."""
        self.__dict__ = page.__dict__
        own = {"title": title, "is_index": is_index, "children": children, "is_section": children is not None}
        # Material's typeset plugin keeps a styled heading, which the theme shows in place of any title.
        own["typeset"] = getattr(page, "typeset", None) if title == page.title else None
        for name, value in own.items():
            setattr(self, name, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Page) and other.file is self.file

    def __hash__(self) -> int:
        return id(self.file)
