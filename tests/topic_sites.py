"""Flat sites of notes on a few subjects."""

import json
import random
from collections import defaultdict

from sites import links, nodes, page

SUBJECTS = {
    "bread": "flour yeast dough oven crust knead starter loaf crumb proof gluten rye",
    "garden": "soil seed compost prune weed mulch spade bloom roots hedge frost bulbs",
    "sailing": "mast keel tide anchor knot harbour rudder jib buoy tack hull gale",
    "chess": "pawn rook gambit bishop castling endgame fork pin opening tempo rank mate",
}
FILLER = "the a of and to in it is that with for when"


def notes(count, subjects=SUBJECTS, filler=FILLER, gap=" "):
    """For each subject so many pages, as their titles and texts by names such as `bread3.html`."""
    chance, found = random.Random(1), {}
    for subject, words in subjects.items():
        for number in range(count):
            own = chance.sample(words.split(), 7)
            text = gap.join(chance.sample([*own, subject, *filler.split()], 8 + len(filler.split())))
            title = f"{own[0]}{gap}{subject}" if number % 2 else f"{own[0]}{gap}{own[1]}"
            found[f"{subject}{number}.html"] = title.capitalize(), text
    return found


def pile(notes, *, heads=None, lang="en"):
    """The notes under a home page that lists them all by title."""
    files = {
        name: page(title, f"\n<p>{text}</p>", head=(heads or {}).get(name, ""), lang=lang)
        for name, (title, text) in notes.items()
    }
    listing = links(*sorted(((name, title) for name, (title, _) in notes.items()), key=lambda link: link[1]))
    return files | {"index.html": page("Notes", listing, lang=lang)}


def subject_of(name):
    return name.removesuffix(".html").rstrip("0123456789")


def config(site, **options):
    """The flags that give the options."""
    file = site.parent / "options.toml"
    file.write_text("".join(f"{name} = {json.dumps(value)}\n" for name, value in options.items()))
    return "--config", file


def branches(site, *flags):
    """The pages in each branch of home, by its title."""
    tree, found, tops = nodes(site, *flags), defaultdict(set), {}
    for id_, node in list(tree.items())[1:]:
        tops[id_] = tops.get(node["parent"], node["title"])
        if node["kind"] == "page":
            found[tops[id_]].add(id_)
    return dict(found)


def subjects_by_branch(site, *flags):
    return {title: set(map(subject_of, pages)) for title, pages in branches(site, *flags).items()}
