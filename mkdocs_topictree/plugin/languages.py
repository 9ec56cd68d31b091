"""Working with mkdocs-static-i18n, which builds each further language inside the first one's last event."""

from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File


def _i18n(config: MkDocsConfig) -> Any:
    plugin = config.plugins.get("i18n")
    return plugin if hasattr(plugin, "build_languages") else None


def is_nested_build(config: MkDocsConfig) -> bool:
    i18n = _i18n(config)
    return i18n is not None and bool(i18n.building)


def current_language(config: MkDocsConfig) -> str:
    if i18n := _i18n(config):
        return str(i18n.current_language)
    return str(config.theme.get("language") or config.theme.get("locale") or "en").replace("_", "-")


def language_folder(config: MkDocsConfig, language: str | None = None) -> str:
    """Where a language is built, by default the current one: `fr/`, or the empty string."""
    i18n = _i18n(config)
    if i18n is None:
        return ""
    language = language or i18n.current_language
    return "" if language == i18n.default_language else f"{language}/"


def localize(file: File, config: MkDocsConfig) -> None:
    """Move a generated page into the current language, and tell the language switcher of its twins."""
    i18n = _i18n(config)
    if i18n is None:
        return
    path = file.dest_uri
    twins = {}
    for language in i18n.build_languages:
        twin = file if language == i18n.current_language else File.generated(config, file.src_uri, content="")
        twin.dest_uri = language_folder(config, language) + path
        twins[language] = twin
    vars(file).update(
        locale=i18n.current_language, locale_alternate_of=i18n.current_language, alternates=twins
    )
