"""What an address means on each host, to `check`, to our links and to the sitemap."""

import json
from urllib.parse import urljoin

import pytest
from checking import faults, findings, linked_site
from sitemaps import paths, render
from sites import BASE_URL, links, page, redirect, soup, topictree

PAGES = {"a.html": page("A", '<h2 id="part">Part</h2>'), "b/index.html": page("B")}


def wrangler(handling):
    return {"../wrangler.toml": f'[assets]\n# html_handling = "none"\nhtml_handling = "{handling}"'}


def vercel(**settings):
    return {"vercel.json": json.dumps(settings)}


def dead(make_site, files, hrefs, *flags):
    site = make_site(linked_site(PAGES, links(*hrefs)) | files)
    return [target for _, _, target in faults(site, *flags)]


@pytest.mark.parametrize(
    ("files", "flags", "expected"),
    [
        ({}, [], []),
        ({}, ["--host", "netlify"], []),
        ({}, ["--host", "cloudflare"], []),
        ({}, ["--host", "github-pages"], ["a/"]),
        ({}, ["--host", "vercel"], ["a", "a/"]),
        ({}, ["--host", "plain"], ["a", "a/"]),
        ({}, ["--base-url", "https://me.github.io/"], ["a/"]),
        ({"CNAME": "example.com"}, [], ["a/"]),
        ({".nojekyll": "", "_redirects": ""}, [], []),
        ({".nojekyll": "", "../netlify.toml": ""}, [], []),
        (vercel(), [], ["a", "a/"]),
        (vercel(cleanUrls=True), [], []),
        (wrangler("auto-trailing-slash"), [], []),
        (wrangler("none"), [], ["a", "a/"]),
        ({"../wrangler.jsonc": '{"assets": {"html_handling": "none"}} // exact'}, [], ["a", "a/"]),
    ],
)
def test_a_link_is_broken_if_this_host_would_not_serve_it(make_site, files, flags, expected):
    assert dead(make_site, files, ["a", "a/", "b"], *flags) == expected


TOML = '[[redirects]]\nfrom = "/old"\nto = "/b/"\n[[redirects]]\nfrom = "/v/*"\nto = "/:splat"\n'
RULES = "/old/ /b/ 301\n/v/* /:splat 301!"
REDIRECTS = [{"source": "/old", "destination": "/b/"}, {"source": "/v/:rest*", "destination": "/:rest*"}]


@pytest.mark.parametrize(
    ("files", "host", "expected"),
    [
        ({"_redirects": RULES}, "netlify", []),
        ({"_redirects": RULES}, "cloudflare", ["old", "v/a.html"]),
        ({"_redirects": "/old /b/index.html\n/old/ /b/index.html 301"}, "cloudflare", ["old/", "v/a.html"]),
        (
            {"_redirects": "/old https://x.example 302\n/old/ https://x.example 200"},
            "cloudflare",
            ["old/", "v/a.html"],
        ),
        ({"_redirects": "/v/* /v/ 200", "v/index.html": ""}, "cloudflare", ["old", "old/"]),
        ({"_redirects": RULES}, "github-pages", ["old", "old/", "v/a.html"]),
        ({"../netlify.toml": TOML}, "auto", []),
        (vercel(redirects=REDIRECTS), "auto", ["old/"]),
        (vercel(redirects=REDIRECTS, trailingSlash=False), "auto", []),
        (vercel(rewrites=[{"source": "/v/(.*)", "destination": "/$1"}]), "auto", ["old", "old/"]),
    ],
)
def test_each_host_reads_its_own_rules(make_site, files, host, expected):
    assert dead(make_site, files, ["/old", "/old/", "/v/a.html"], "--host", host) == expected


@pytest.mark.parametrize(
    ("files", "host", "message"),
    [
        ({"_redirects": RULES}, "cloudflare", "1 line that Cloudflare Pages cannot read"),
        ({"_redirects": RULES}, "github-pages", "GitHub Pages ignores them"),
        ({"_redirects": "/x/* /b/\n" + "/y /b/\n" * 100}, "cloudflare", "takes 100"),
        ({"_redirects": "/x/* /b/index.html 301"}, "cloudflare", "from a folder to an index.html"),
        (wrangler("none"), "auto", "sets html_handling to none"),
        (
            vercel(routes=[{"src": "/x", "status": 301, "headers": {"Location": "/"}}]),
            "auto",
            "The routes of",
        ),
        (vercel(bulkRedirectsPath="redirects.csv"), "auto", "The bulk redirects of"),
        ({"netlify.toml": "[["}, "auto", "netlify.toml cannot be read"),
        (vercel(redirects=[{"source": "/([)", "destination": "/"}]), "auto", "vercel.json cannot be read"),
    ],
)
def test_rules_that_will_not_work_are_named(make_site, files, host, message):
    assert message in topictree("check", make_site(linked_site(PAGES) | files), "--host", host).err


def test_a_folder_without_its_slash_breaks_its_relative_links_on_vercel(make_site):
    pages = {"b/index.html": page("B", links("c.html")), "b/c.html": page("C")}
    site = make_site(linked_site(pages, links("b")))
    assert faults(site, "--host", "vercel") == [("missing-slash", "index.html", "b")]
    assert faults(site, "--host", "netlify") == []


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"_redirects": "/old /a.html#part"}, []),
        ({"_redirects": "/old /a.html#lost"}, [("_redirects", "a.html#lost")]),
        ({"old.html": redirect("a.html#lost")}, [("old.html", "a.html#lost")]),
        ({"_redirects": "/old /a.html"}, [("index.html", "a.html#mine")]),
    ],
)
def test_a_redirect_is_followed_to_its_anchor(make_site, files, expected):
    found = findings(make_site(linked_site(PAGES, links("old#mine")) | files))
    assert [(each["page"], each["target"]) for each in found] == expected


@pytest.mark.parametrize(
    ("files", "flags", "expected"),
    [
        ({}, ["--host", "netlify"], ["", "a.html", "b/"]),
        ({}, ["--host", "cloudflare"], ["", "a", "b/"]),
        (wrangler("force-trailing-slash"), [], ["", "a/", "b/"]),
        (wrangler("drop-trailing-slash"), [], ["", "a", "b"]),
        (wrangler("none"), [], ["", "a.html", "b/"]),
        (vercel(cleanUrls=True, trailingSlash=False), [], ["", "a", "b"]),
        (vercel(cleanUrls=True, trailingSlash=True), [], ["", "a/", "b/"]),
        ({"index.html": page("Home", links("a", "b/"))}, ["--host", "plain"], ["", "a.html", "b/"]),
        ({"_redirects": "/b/ /a.html 301!"}, [], ["", "a.html"]),
        ({"_redirects": "/b/* https://other.example/:splat 301!"}, [], ["", "a.html"]),
        ({"_redirects": "/b/ /a.html 301"}, [], ["", "a.html", "b/"]),
        ({"_redirects": "/b/ /a 301\n/* /index.html 200"}, ["--host", "cloudflare"], ["", "a"]),
        ({"_redirects": "/b/* /b/ 200", "b/c.html": page("C")}, ["--host", "cloudflare"], ["", "a", "b/"]),
        ({"_redirects": "/b/* /b/ 200", "b/c.html": page("C")}, [], ["", "a.html", "b/", "b/c.html"]),
        ({"_redirects": "/b/* https://x.example/:splat 200!"}, [], ["", "a.html"]),
        ({"_redirects": "/* /b/:splat 200!"}, [], ["", "a.html", "b/"]),
        ({"_redirects": "/b/ /a.html 301!"}, ["--host", "plain"], ["", "a.html", "b/"]),
    ],
)
def test_the_sitemap_lists_what_the_host_serves_without_a_redirect(make_site, files, flags, expected):
    site = make_site(linked_site(PAGES) | files)
    render(site, *flags)
    assert paths(site) == expected


@pytest.mark.parametrize("base", [BASE_URL, BASE_URL + "docs/"])
@pytest.mark.parametrize("shown_by", ["links", "canonicals"])
def test_our_links_work_from_an_address_without_its_final_slash(make_site, base, shown_by):
    def at(path):
        canonical = f'<link rel="canonical" href="{base}{path}">' * (shown_by == "canonicals")
        return page(path, head=canonical + '<meta name="topictree:parent" content="../">')

    folders = ["a", "a/b", "a/b/c"]
    hrefs = [urljoin(base, path).removeprefix(BASE_URL[:-1]) for path in folders if shown_by == "links"]
    site = make_site(
        {"index.html": page("Home", links(*hrefs))} | {f"{path}/index.html": at(path) for path in folders}
    )
    render(site, base_url=base)
    rendered = soup(site / "a/b/c/index.html")
    found = [urljoin(base + "a/b/c", link["href"]) for link in rendered.select("[data-topictree] ol a")]
    assert [url.rstrip("/") for url in found[:3]] == [base[:-1], base + "a", base + "a/b"]
    style = urljoin(base + "a/b/c", rendered.select_one("link[data-topictree]")["href"])
    assert (site / style.removeprefix(base).partition("?")[0]).is_file()


@pytest.mark.parametrize(
    ("files", "host", "expected"),
    [
        ({"_redirects": "/x%281%29 /b/ 301"}, "cloudflare", ["x(1)"]),
        (vercel(redirects=[{"source": "/x%281%29", "destination": "/b/"}]), "vercel", ["x(1)"]),
        ({"_redirects": "/x%281%29 /b/ 301"}, "netlify", []),
    ],
)
def test_a_rule_with_escaped_punctuation_may_miss_a_link_that_has_it_bare(make_site, files, host, expected):
    site = make_site(linked_site(PAGES, '<a href="x(1)">Old</a>') | files, "bare")
    assert [target for _, _, target in faults(site, "--host", host)] == expected
    assert dead(make_site, files, ["x%281%29"], "--host", host) == []
