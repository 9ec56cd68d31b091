"""Severities, ignored paths, the baseline, and the forms of the report."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from checking import faults, findings, linked_site
from sites import links, page, topictree

from mkdocs_topictree.check.findings import RULES
from mkdocs_topictree.options import Options
from mkdocs_topictree.pipeline.check import check_folder, check_site
from mkdocs_topictree.site.build_facts import BuildFacts

FOOTER = '<footer><a href="/legal/">Legal</a></footer>'
FAULTY = linked_site({"a.html": page("A", links("api/gone.html"))}) | {"lone.html": page("Lone")}
BROKEN, ORPHAN = ("broken-link", "a.html", "api/gone.html"), ("orphan", "lone.html", None)


@pytest.mark.parametrize(
    ("flags", "expected", "status"),
    [
        ([], [BROKEN, ORPHAN], 1),
        (["--severity", "broken-link=warning"], [BROKEN, ORPHAN], 0),
        (["--severity", "broken-link=off", "--severity", "orphan=error"], [ORPHAN], 1),
        (["--ignore", "api/"], [ORPHAN], 0),
        (["--ignore", "a.html", "--ignore", "lone*"], [], 0),
    ],
)
def test_settings_decide_what_is_reported_and_what_fails(make_site, flags, expected, status):
    assert faults(make_site(FAULTY), *flags, status=status) == expected


def test_flags_add_to_the_file(make_site, tmp_path):
    (tmp_path / "t.toml").write_text('[check]\nignore = ["api/"]\nseverity = {orphan = "error"}')
    site = make_site(FAULTY | {"other.html": page("Other")})
    assert faults(site, "--config", tmp_path / "t.toml", "--ignore", "other.html", status=1) == [ORPHAN]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--severity", "orphans=off"], "Did you mean 'orphan'?"),
        (["--severity", "orphan=loud"], "error, warning, off"),
        (["--severity", "orphan"], "orphan=error"),
        (["--baseline", "no-such.json"], "--write-baseline"),
        (["--baseline", __file__], "not a baseline of format 1"),
    ],
)
def test_a_bad_setting_says_what_to_do(make_site, flags, message):
    assert message in topictree("check", make_site(FAULTY), *flags, status=2).err


def test_a_baseline_holds_back_only_what_was_known(make_site, tmp_path):
    baseline = tmp_path / "known.json"
    old = linked_site({"a.html": page("A", links("gone.html"), nav=FOOTER)}) | {"lone.html": page("Lone")}
    topictree("check", make_site(old), "--write-baseline", baseline)
    baseline.write_bytes(b"\xef\xbb\xbf" + baseline.read_bytes().replace(b"\n", b"\r\n"))

    edited = {"a.html": page("A!", "Words" + links(("gone.html", "Reworded")), nav=FOOTER)}
    grown = old | linked_site(edited | {"0.html": page("Zero", nav=FOOTER)})
    assert faults(make_site(grown, "grown"), "--baseline", baseline, status=0) == []

    worse = grown | {"0.html": page("Zero", links("gone.html"))}
    [found] = findings(make_site(worse, "worse"), "--baseline", baseline, status=1)
    assert (found["pages"], found["target"]) == (["0.html"], "gone.html")


def test_the_saved_baseline_keeps_its_format(make_site, tmp_path):
    findings(make_site(FAULTY), "--write-baseline", tmp_path / "known.json", status=0)
    known = [dict(zip(("rule", "page", "target"), fault, strict=True)) for fault in (BROKEN, ORPHAN)]
    assert json.loads((tmp_path / "known.json").read_text()) == {"format": 1, "known": known}


def test_writing_a_baseline_never_replaces_another_file(make_site):
    site = make_site(FAULTY)
    topictree("check", site, "--write-baseline", site / "a.html", status=2)
    assert (site / "a.html").read_text() == FAULTY["a.html"]


@pytest.mark.parametrize("format_", ["github", "text"])
def test_no_name_can_become_a_workflow_command(make_site, format_):
    name = "a,b%0A\n::add-mask::x ##[error].html"
    site = make_site(linked_site({}) | {name: page("A", links(("gone%0A::stop-commands::x", "\x1b[2J")))})
    *lines, _ = topictree("check", site, "--format", format_, status=1).out.splitlines()
    start = r"::(error|warning) file=[^:,]+,title=[a-z-]+::" if format_ == "github" else "(error|warning): "
    assert len(lines) == 2
    assert all(re.match(start, line) and "\x1b" not in line for line in lines)
    assert not any("##[" in line.split("::", 2)[-1] for line in lines)
    assert format_ == "text" or "a%2Cb%250A%0A%3A%3Aadd-mask" in lines[0]


def test_long_runs_of_warnings_are_cut_short_unless_verbose(make_site):
    site = make_site(linked_site({}) | {f"{number}.html": page(f"P{number}") for number in range(25)})
    run = topictree("check", site)
    assert "and 5 more" in run.out
    assert "Most pages are orphans" in run.err
    assert topictree("check", site, "-v").out.count("[orphan]") == 25


def test_lines_name_the_source_where_the_builder_gave_one(make_site):
    facts = BuildFacts(sources={"a.html": Path.cwd() / "docs/a.md"})
    report = check_folder(make_site(FAULTY), Options(), facts=facts)
    assert report.failed
    assert [(level, line.partition(":")[0]) for level, line in report.lines()] == [
        ("error", "docs/a.md"),
        ("warning", "lone.html"),
    ]


def test_the_python_api_gives_the_same_findings(make_site):
    assert [(one.rule, one.page, one.target) for one in check_site(str(make_site(FAULTY)))] == [
        BROKEN,
        ORPHAN,
    ]


def test_the_manual_lists_each_rule_with_its_default():
    manual = (Path(__file__).parents[2] / "docs/check.md").read_text(encoding="utf-8")
    assert dict(re.findall(r"^\| `([a-z-]+)` \| (error|warning|off) \|", manual, re.MULTILINE)) == RULES


def test_a_run_that_is_stopped_while_it_writes_leaves_the_old_baseline(make_site, tmp_path):
    resource = pytest.importorskip("resource")
    site, baseline = make_site(linked_site({})), tmp_path / "baseline.json"
    topictree("check", site, "--write-baseline", baseline)
    before = baseline.read_bytes()
    make_site(linked_site({}, links(*(f"gone-{number}.html" for number in range(50)))))
    command = [sys.executable, "-B", "-m", "mkdocs_topictree", "check", site, "--write-baseline", baseline]
    run = subprocess.run(
        command, capture_output=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
    )
    assert b"Cannot write" in run.stderr
    assert baseline.read_bytes() == before
