"""The few words that we put on a page, in its language."""

from ..options import Options


def words_for(lang: str, options: Options) -> dict[str, str]:
    return {"map_title": "Site map", "breadcrumb": "Breadcrumb", "map_link": "Show on map", **options.labels}
