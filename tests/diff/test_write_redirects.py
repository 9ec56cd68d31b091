"""Lost downloads, and `--write-redirects` on each host."""

import json
from urllib.parse import urljoin

import pytest
from checking import changes, faults, linked_site, sitemap
from sites import BASE_URL, links, page, redirect, snapshot, soup, topictree

SETUP, FAQ = page("Setup", "How to set it up."), page("FAQ", "Questions and answers.")
OLD = linked_site({"setup/index.html": SETUP, "faq.html": FAQ, "manual.pdf": "%PDF manual"})
NEW = linked_site({"start/index.html": SETUP, "help/answers.html": FAQ, "files/manual.pdf": "%PDF manual"})


def section(folder):
    return {f"{folder}/{name}.html": page(name, f"On {name}.") for name in ("index", "a", "b", "c")}


def written(make_site, files, *flags, old=OLD):
    """The new build once it holds the redirects, which must be all that is needed, and must stay as they are."""
    old, new = make_site(old, "old"), make_site(NEW | files, "new")
    topictree("diff", old, new, *flags, status=1)
    topictree("diff", old, new, "--write-redirects", *flags)
    after = snapshot(new)
    topictree("diff", old, new, "--write-redirects", *flags)
    assert snapshot(new) == after
    assert "missing_redirects" not in changes(old, new, *flags, status=0)
    return new


@pytest.mark.parametrize(
    ("files", "renamed_to", "heir"),
    [
        ({"files/manual.pdf": "%PDF revised"}, "files/manual.pdf", "files/manual.pdf"),
        ({"guide.pdf": "%PDF manual", "other.pdf": "%PDF other"}, "guide.pdf", "guide.pdf"),
        ({}, None, "a.html"),
    ],
)
def test_a_download_that_is_gone_is_a_lost_address(make_site, files, renamed_to, heir):
    assets = {"app.1f3a.js": "", "photo.1f3a.png": ""}
    pages = linked_site({"a.html": page("A", links("manual.pdf", "photo.1f3a.png"))})
    old, new = (
        make_site(pages | assets | {"manual.pdf": "%PDF manual"}, "old"),
        make_site(pages | files, "new"),
    )
    found = changes(old, new, status=1)
    assert found["missing_redirects"] == [{"from": "manual.pdf", "to": heir}]
    assert found.get("renamed") == (renamed_to and [{"from": "manual.pdf", "to": renamed_to}])
    assert "manual.pdf" in topictree("diff", old, new, "--format", "markdown", status=1).out


def test_a_download_in_the_live_sitemap_counts_too(make_site):
    live = make_site({"live.xml": sitemap(BASE_URL, BASE_URL + "manual.pdf")}, "live") / "live.xml"
    assert changes(live, make_site(NEW), status=1)["renamed"] == [
        {"from": "manual.pdf", "to": "files/manual.pdf"}
    ]


def test_netlifys_rules_go_after_the_users_own_and_before_their_catch_all(make_site):
    rules = "\ufeff/chat https://chat.example/\r\n# The rest\r\n/* /404.html 404"
    new = written(make_site, {"_redirects": rules}, "--host", "netlify")
    assert (new / "_redirects").read_bytes().decode().split("\r\n") == [
        "\ufeff/chat https://chat.example/",
        "/faq /help/answers.html 301",
        "/faq.html /help/answers.html 301",
        "/manual.pdf /files/manual.pdf 301",
        "/setup/ /start/ 301",
        "/setup/index.html /start/ 301",
        "# The rest",
        "/* /404.html 404",
    ]


def test_cloudflare_gets_a_rule_for_each_spelling_and_its_patterns_last(make_site):
    files = section("manual") | {"_redirects": "/chat https://chat.example/"}
    new = written(make_site, files, "--host", "cloudflare", old=OLD | section("guide"))
    assert (new / "_redirects").read_text().splitlines() == [
        "/chat https://chat.example/",
        "/faq /help/answers 301",
        "/faq.html /help/answers 301",
        "/guide /manual/ 301",
        "/manual.pdf /files/manual.pdf 301",
        "/setup /start/ 301",
        "/setup/ /start/ 301",
        "/setup/index.html /start/ 301",
        "/guide/* /manual/:splat 301",
    ]


@pytest.mark.parametrize(
    ("settings", "sources"),
    [
        ({}, ["/faq.html", "/manual.pdf", "/setup", "/setup/", "/setup/index.html"]),
        ({"cleanUrls": True, "trailingSlash": False}, ["/faq", "/manual.pdf", "/setup"]),
    ],
)
def test_vercels_settings_keep_all_that_they_held(make_site, settings, sources):
    own = {"source": "/chat/:room*", "destination": "https://chat.example/é"}
    new = written(make_site, {"vercel.json": json.dumps(settings | {"redirects": [own]})})
    saved = json.loads((new / "vercel.json").read_bytes())
    *ours, last = saved.pop("redirects")
    assert ([rule["source"] for rule in ours], last, saved) == (sources, own, settings)


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({}, []),
        ({}, ["--host", "plain"]),
        ({"CNAME": "example.com"}, []),
        ({"_redirects": "/setup/ /start/"}, ["--host", "github-pages"]),
        ({"../vercel.json": "{}"}, []),
        ({"_redirects": "".join(f"/{n} /\n" for n in range(1999))}, ["--host", "cloudflare"]),
    ],
)
def test_a_host_that_takes_no_more_rules_gets_pages_that_redirect(make_site, files, flags):
    new = written(make_site, files, "--base-url", BASE_URL + "docs/", *flags)
    for address, file, target in [
        ("setup/", "setup/index.html", "start/index.html"),
        ("faq.html", "faq.html", "help/answers.html"),
        ("manual.pdf/", "manual.pdf/index.html", "files/manual.pdf"),
    ]:
        refresh = soup(new / file).select_one("meta[http-equiv]")["content"].removeprefix("0; url=")
        assert urljoin(f"/docs/{address}", refresh) == f"/docs/{target}"
    assert faults(new, "--base-url", BASE_URL + "docs/", *flags) == []


@pytest.mark.parametrize("host", ["netlify", "plain"])
def test_a_page_of_the_users_is_never_replaced(make_site, host):
    old, new = make_site(OLD, "old"), make_site(NEW | {"faq.html": redirect("gone.html")}, "new")
    run = topictree("diff", old, new, "--write-redirects", "--host", host, "--format", "json", status=1)
    assert [lost["from"] for lost in json.loads(run.out)["missing_redirects"]] == ["faq.html"]
    assert (new / "faq.html").read_text() == redirect("gone.html")


@pytest.mark.parametrize(
    "files", [{"_redirects": "/a /b".encode("utf-16")}, {"vercel.json": "{,}"}, {"vercel.json": "[]"}]
)
def test_a_file_that_cannot_be_read_is_left_alone(make_site, files):
    old, new = make_site(OLD, "old"), make_site(NEW | files, "new")
    before = snapshot(new)
    assert "nothing was added" in topictree("diff", old, new, "--write-redirects", status=2).err
    assert snapshot(new) == before


@pytest.mark.parametrize("host", ["netlify", "cloudflare", "vercel", "plain"])
def test_the_redirects_of_the_last_build_are_written_into_the_next(make_site, host):
    last = written(make_site, section("manual"), "--host", host, old=OLD | section("guide"))
    following = make_site(NEW | section("manual"), "following")
    topictree("diff", last, following, "--write-redirects", "--host", host)
    assert "missing_redirects" not in changes(last.with_name("old"), following, "--host", host, status=0)


@pytest.mark.parametrize("host", ["plain", "netlify", "cloudflare", "vercel"])
@pytest.mark.parametrize(
    ("before", "after"), [("Setup/index.html", "setup/index.html"), ("faq.html", "FAQ.html")]
)
def test_an_address_that_only_changed_case_gets_a_note_and_no_redirect(make_site, host, before, after):
    old, new = make_site(linked_site({before: SETUP}), "old"), make_site(linked_site({after: SETUP}), "new")
    files = snapshot(new)
    run = topictree("diff", old, new, "--write-redirects", "--host", host, status=1)
    assert snapshot(new) == files
    assert "other capitals" in run.err
    assert "Add these" not in run.out


def test_no_stub_shares_a_name_with_another_file_or_folder_but_for_case(make_site):
    gone = {name: page(name) for name in ("Start/gone.html", "Old.html", "old.html", "more.html")}
    old, new = make_site(NEW | gone, "old"), make_site(NEW, "new")
    assert "in the way" in topictree("diff", old, new, "--write-redirects", status=1).err
    assert snapshot(new).keys() - NEW.keys() == {"Old.html", "more.html"}


def test_a_rule_matches_punctuation_as_a_browser_sends_it(make_site):
    old = linked_site({"c++ (a,b)/index.html": SETUP})
    lines = (written(make_site, {}, "--host", "cloudflare", old=old) / "_redirects").read_text().splitlines()
    assert {"/c++%20(a,b)/ /start/ 301", "/c%2B%2B%20%28a%2Cb%29/ /start/ 301"} <= set(lines)


def test_vercel_gets_such_punctuation_escaped_for_its_patterns(make_site):
    new = written(make_site, {"vercel.json": "{}"}, old=linked_site({"c++ (a,b).html": SETUP}))
    sources = [rule["source"] for rule in json.loads((new / "vercel.json").read_text())["redirects"]]
    assert sources == [r"/c\+\+%20\(a,b\).html", "/c%2B%2B%20%28a%2Cb%29.html"]


def test_vercels_routes_are_not_mixed_with_redirects(make_site):
    new = written(make_site, {"vercel.json": '{"routes": [{"src": "/x", "dest": "/"}]}'})
    assert "redirects" not in (new / "vercel.json").read_text()


def test_a_rule_with_only_the_escaped_spelling_gets_the_bare_one_beside_it(make_site):
    rule = "/a%281%29/ /help/answers 301"
    old = linked_site({"a(1)/index.html": page("Gone", "Merged into another page.")})
    new = written(make_site, {"_redirects": rule}, "--host", "cloudflare", old=old)
    lines = (new / "_redirects").read_text().splitlines()
    assert "/a(1)/ /help/answers 301" in lines
    assert [line for line in lines if line.startswith("/a%281%29/ ")] == [rule]


def test_a_spelling_that_never_worked_is_not_lost(make_site):
    site = make_site(NEW | {"_redirects": "/a%281%29/ /start/ 301"})
    topictree("diff", site, site, "--host", "cloudflare")
