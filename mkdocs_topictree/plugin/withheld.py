"""Pages that MkDocs builds, but that are not for every reader: encrypted pages, and the sources of a nav."""

from collections.abc import Mapping
from posixpath import basename

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File


def withheld_pages(built: Mapping[str, File], config: MkDocsConfig) -> list[str]:
    literate_nav = config.plugins.get("literate-nav")
    nav_file = literate_nav.config["nav_file"] if literate_nav else None
    return [
        id_
        for id_, file in built.items()
        if is_encrypted(file) or (basename(file.src_uri) == nav_file and not _is_also_a_page(file))
    ]


def is_encrypted(file: File) -> bool:
    """Whether mkdocs-encryptcontent has marked a page. It takes the password out of the front matter."""
    return hasattr(file.page, "encryptcontent") or bool(getattr(file.page, "encrypted", False))


def encrypts_every_page(config: MkDocsConfig) -> bool:
    """Whether the whole site has a password, so that any page that we added would be encrypted too."""
    plugin = config.plugins.get("encryptcontent")
    levels = getattr(plugin, "setup", {}).get("level_keys", ())
    return plugin is not None and (bool(plugin.config.get("global_password")) or "_global" in levels)


def _is_also_a_page(file: File) -> bool:
    """Whether the source of a nav is also a folder's own page, or a page that the nav lists."""
    page = file.page
    return page is not None and any((page.is_index, page.parent, page.previous_page, page.next_page))
