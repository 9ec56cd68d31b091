"""robots.txt: its Sitemap line."""

from ...messages import Notice
from ...site import Site
from ...site.planned import Output
from ...site.sitemap.entries import NAME
from ...site.sitemap.robots import robots_path


def announce_sitemap(site: Site, mount: str) -> Output:
    """robots.txt with the Sitemap line added, unless it has it."""
    line = f"Sitemap: {mount}{NAME}"
    if (path := robots_path(site, mount)) is None:
        message = (
            f"robots.txt was not changed: it counts only at the root of a domain, and the site is at {mount}. "
            f"Add '{line}' to the domain's own robots.txt."
        )
        return Output(notices=(Notice(message),))
    from protego import Protego

    content = site.read(path) if path in site.files else b""
    if b"\0" in content:
        message = (
            f"{path} was not changed: it is in UTF-16 or the like, which crawlers cannot read. "
            "Save it as UTF-8."
        )
        return Output(notices=(Notice(message, level="warning"),))
    if mount + NAME in Protego.parse(content.decode("utf-8-sig", "replace")).sitemaps:
        return Output()
    newline = b"\r\n" if b"\r\n" in content else b"\n"
    if content and not content.endswith((b"\n", b"\r")):
        content += newline
    return Output(files={path: content + line.encode() + newline})
