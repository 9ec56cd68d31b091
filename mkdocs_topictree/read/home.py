"""Finding the home page, or saying why there is none."""

import difflib
import re
import shlex
from collections.abc import Mapping
from pathlib import Path

from .. import urls
from ..errors import InputError, OptionError
from ..options import Options
from ..site import Role
from ..site.site import Locator, named_files

_NOT_A_HOME = {
    Role.REDIRECT: "redirects to no page of the site",
    Role.EXCLUDED: "is excluded",
    Role.UNREADABLE: "cannot be read, or is past a limit",
}
_MOST_COMPARED = 2000
_HOME_LIKE = re.compile(r"(?i)(?<![a-z])(?:index|default|home|readme|main|start)\.html?$")


def find_home(
    root: Path,
    locator: Locator,
    mounts: Mapping[str, str],
    roles: Mapping[str, Role],
    stand_ins: Mapping[str, str],
    options: Options,
) -> str:
    """Raises InputError, or OptionError for a given home page that is not in the site."""
    given = options.home
    named = (
        named_files(locator, given, root) if given else _usual_homes(locator, mounts, roles, options.base_url)
    )
    for file in named:
        if roles.get(home := stand_ins.get(file, file)) is Role.PAGE:
            return home
    advice = _advice(root, [page_id for page_id, role in roles.items() if role is Role.PAGE], given)
    if named:
        why = _NOT_A_HOME.get(roles.get(named[0], Role.FRAGMENT), "is not a page")
        raise InputError(f"{root} has no home page: {named[0]} {why}. {advice}")
    if given:
        raise OptionError(f"The home page {given} is not in {root}. {advice}")
    raise InputError(f"{root} has no home page, as it holds no index.html. {advice}")


def _usual_homes(
    locator: Locator, mounts: Mapping[str, str], roles: Mapping[str, Role], base_url: str | None
) -> list[str]:
    """The root's index. A mirror may hold just one folder of its domain, and then that folder's."""
    domain = next(iter(mounts.values()))
    folders = [domain]
    if domain:
        given = locator.path(urls.site_url(base_url or "") or domain)
        shared = urls.shared_start([file for file in roles if file.startswith(domain)])
        folders = [given or domain, domain, urls.folder_of(shared)]
    return list(filter(None, map(locator.file, folders)))


def _advice(root: Path, pages: list[str], given: str | None) -> str:
    if not pages:
        return "Check the folder."
    pages = sorted(pages, key=lambda page_id: page_id.count("/"))[:_MOST_COMPARED]
    if given:
        likely = (difflib.get_close_matches(given, pages, n=1, cutoff=0.4) or pages)[0]
    else:
        likely = next(filter(_HOME_LIKE.search, pages), pages[0])
    how = f"with the home option, such as --home {shlex.quote(likely)}"
    if not given and urls.is_index(likely) and "/" in likely:
        return f"If the site is in a folder below, give {root / urls.folder_of(likely)} instead. Else name it {how}"
    return f"Name it {how}"
