"""The script that lays out the scorer's training sites, run on repositories made here."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from sites import links, page, write_site

PROJECT = Path(__file__).parent.parent
TRAIL = '<nav class="crumbs"><a href="/">Home</a> <a href="/tea/">Tea</a></nav>'
FILES = {
    "site/index.html": page("Home", links("/tea/")),
    "site/tea/index.html": page("Tea", links("/green.html")),
    "site/green.html": page("Green", nav=TRAIL),
    "notes/Home.md": "- [[Tea]]",
    "notes/Tea.md": "up:: [[Home]]\n\n- [[Green]]",
    "notes/leaves/Green.md": '---\nup: "[[Tea]]"\n---\nUnfermented.',
}
RULES = {
    "blog": 'folder = "site"\ntrail = ".crumbs a"\nblind = [".crumbs"]',
    "vault": 'folder = "notes"\nhome = "Home.md"\nfields = ["up"]',
}


def run(*arguments):
    command = [sys.executable, "-m", "benchmarks.training_sites", *map(str, arguments)]
    return subprocess.run(command, cwd=PROJECT, capture_output=True, text=True, check=False)


@pytest.fixture
def listed(tmp_path):
    clone = write_site(tmp_path / "ann" / "pages", FILES)
    git = ["git", "-C", str(clone), "-c", "user.name=Ann", "-c", "user.email=ann@example.org"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add pages"]):
        subprocess.run([*git, *step], check=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    source = (
        f'family = "own"\nlanguage = "en"\nround = 1\nrepository = "{clone.as_posix()}"\ncommit = "{commit}"'
    )
    file = tmp_path / "sites.toml"
    file.write_text("\n".join(f'[{kind}]\nkind = "{kind}"\n{source}\n{rule}' for kind, rule in RULES.items()))
    return file


@pytest.mark.parametrize("from_clones", [False, True])
def test_it_takes_the_labels_and_leaves_them_out_of_the_blind_copy(listed, tmp_path, from_clones):
    clones = ["--clones", tmp_path / "{owner}" / "{name}"] * from_clones
    out = tmp_path / "out"
    assert run(out, "--list", listed, *clones).returncode == 0
    blog, vault = (json.loads((out / name / "truth.json").read_text())["parents"] for name in RULES)
    assert blog == {"green.html": {"page": "tea/index.html"}}
    assert vault == {"green.html": {"page": "tea.html"}, "tea.html": {"page": "index.html"}}
    assert "crumbs" in (out / "blog/published/green.html").read_text()
    assert "crumbs" not in (out / "blog/blind/green.html").read_text()
    assert "up::" not in (out / "vault/blind/tea.html").read_text()


def test_a_rule_that_labels_nothing_is_an_error(listed, tmp_path):
    listed.write_text(listed.read_text().replace(".crumbs a", ".trail a"))
    done = run(tmp_path / "out", "--list", listed)
    assert "blog: Its rule gives no page a parent" in done.stderr
    assert (done.returncode, (tmp_path / "out/vault/truth.json").exists()) == (1, True)


def test_the_projects_own_list_is_well_formed(tmp_path):
    assert "sites.toml has no site named nowhere" in run(tmp_path, "nowhere").stderr
