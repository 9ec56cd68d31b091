"""What each host does with an address, with its default settings."""

from dataclasses import dataclass

from ... import urls

RULES_FILE = "_redirects"
NETLIFY_FILE = "netlify.toml"
VERCEL_FILE = "vercel.json"
WRANGLER_FILES = ("wrangler.toml", "wrangler.json", "wrangler.jsonc")
# A host answers these itself. Cloudflare's also works where it is only a proxy, so all count on every host.
HOSTS_OWN_PATHS = ("cdn-cgi/", ".netlify/", "_vercel/")


@dataclass(frozen=True, kw_only=True)
class Host:
    title: str
    # How it is recognised: by the site's domain, by its settings file, or by a file that is published.
    domains: tuple[str, ...] = ()
    settings_files: tuple[str, ...] = ()
    marker_files: tuple[str, ...] = ()

    adds_suffix: bool = True  # `/a` is served from a.html
    drops_slash: bool = True  # `/a/` is served from a.html
    hides_suffix: bool = False  # `/a.html` redirects to `/a`
    keeps_bare_folders: bool = False  # `/a` is served from a/index.html as it is, with no redirect to `/a/`
    final_slash: bool | None = None  # every page's address is redirected to one with a slash, or without
    may_run_code: bool = True

    rule_files: tuple[str, ...] = ()  # in the order in which it reads them; new rules go in the first
    exact_sources: bool = False  # a rule for `/a/` does not catch `/a`, nor one for `/%28` `/(`
    respells_first: bool = False  # its own redirects, of suffix and slash, come before the rules
    # Where this is set, a line of `_redirects` is only `source target [status]`, and applies even to a file.
    strict_statuses: tuple[str, ...] = ()
    default_status: int = 301
    takes_new_rules: bool = True
    most_plain_rules: int | None = None
    most_patterns: int | None = None

    def files_tried(self, path: str) -> list[str]:
        """The files that may answer for a decoded path, the first choice first."""
        if path == "" or path.endswith("/"):
            return [*(path + name for name in urls.INDEX_NAMES), *[path[:-1] + ".html"] * self.drops_slash]
        indexes = [f"{path}/{name}" for name in urls.INDEX_NAMES]
        return [path, path + ".html", *indexes, path + ".htm"] if self.adds_suffix else [path, *indexes]

    def respelt(self, path: str) -> str:
        """The path that a visitor ends up at, past the redirects that the host makes by itself."""
        if self.hides_suffix and path.endswith(".html"):
            path = urls.folder_of(path) if urls.is_index(path) else path.removesuffix(".html")
        if self.final_slash is False:
            return path.removesuffix("/")
        lacks_slash = (name := path.rpartition("/")[2]) and "." not in name
        return path + "/" if self.final_slash and lacks_slash else path

    def spellings(self, file: str) -> list[str]:
        """Every path by which a file is reached."""
        if not urls.is_html(file):
            return [file]
        stem = urls.page_stem(file)
        if urls.is_index(file):
            return list(dict.fromkeys([urls.folder_of(file), stem, file]))
        return [file, stem] if self.adds_suffix else [file]


# Accepts what any of the others would serve.
ANY_HOST = Host(title="the host", marker_files=(RULES_FILE, "_headers"), rule_files=(RULES_FILE,))

# Where files point to several, the first wins: builders write `.nojekyll` whatever the host.
HOSTS = {
    "netlify": Host(
        title="Netlify",
        domains=(".netlify.app",),
        settings_files=(NETLIFY_FILE,),
        rule_files=(RULES_FILE, NETLIFY_FILE),
    ),
    "cloudflare": Host(
        title="Cloudflare Pages",
        domains=(".pages.dev", ".workers.dev"),
        settings_files=WRANGLER_FILES,
        marker_files=("_routes.json", "_worker.js", "_worker.js/index.js"),
        hides_suffix=True,
        rule_files=(RULES_FILE,),
        exact_sources=True,
        strict_statuses=("200", "301", "302", "303", "307", "308"),
        default_status=302,
        most_plain_rules=2000,
        most_patterns=100,
    ),
    # `cleanUrls` and `trailingSlash` in its settings change this record.
    "vercel": Host(
        title="Vercel",
        domains=(".vercel.app",),
        settings_files=(VERCEL_FILE,),
        adds_suffix=False,
        drops_slash=False,
        keeps_bare_folders=True,
        rule_files=(VERCEL_FILE,),
        exact_sources=True,
        respells_first=True,
        most_plain_rules=2048,
    ),
    "auto": ANY_HOST,
    "github-pages": Host(
        title="GitHub Pages",
        domains=(".github.io",),
        marker_files=("CNAME", ".nojekyll"),
        drops_slash=False,
        may_run_code=False,
    ),
    "plain": Host(title="a plain host", adds_suffix=False, drops_slash=False),
}
