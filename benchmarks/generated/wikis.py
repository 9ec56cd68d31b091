"""Made-up wikis and gardens: hub notes, links in prose, "see also" lists and backlinks."""

import re

from .plan import Plan
from .theme import Page


def wiki(plan: Plan) -> None:
    chance, theme, home = plan.chance, plan.theme, plan.home
    folders = chance.choice(["none", "none", "one", "tree"])
    top = plan.term("notes", "wiki") * (folders == "one")
    is_small = plan.maybe(0.3)
    is_deep = plan.maybe(0.5)
    hubs = [home]
    for hub in hubs:
        count = (
            chance.randint(3, 5)
            if is_small
            else chance.randint(3, 8)
            if hub is home
            else chance.randint(2, 12)
        )
        for _ in range(count):
            note = plan.add(hub, "note", hub.stem if folders == "tree" else top)
            if len(plan.pages) < 80 and plan.maybe(
                (1 if is_small else 0.8) if hub is home else 0.2 * (not is_small or is_deep)
            ):
                hubs.append(note)
    notes = plan.pages[1:]
    prose_share, crossing = chance.choice([0, 0, 0.3, 0.7, 1, 1]), chance.choice([0, 1, 2, 4])
    upward, see_also = chance.choice([0, 0, 0.3, 0.9]), chance.choice([0, 0.1, 0.1, 0.4])
    forgetful = 0.3 * (folders == "tree" and plan.maybe(0.5))
    popular = plan.some(notes, 2, 5)
    # In an outlined garden, the hubs of one level show two levels, and those below them list nothing.
    outlines = chance.choice([[], [], [], [home], home.children])
    for note in plan.pages:
        siblings = note.parent.children if note.parent else notes
        others = [
            chance.choice(chance.choice([siblings, siblings, notes, popular]))
            for _ in range(chance.randint(0, crossing))
        ]
        if note.parent and plan.maybe(upward):
            note.body.append(theme.prose(note, [note.parent], 1))
        children = [child for child in note.children if not plan.maybe(forgetful)]
        if note in outlines:
            note.body.append(theme.bullets(children, 2, ["note"]))
        if note in outlines or (note.parent in outlines and plan.maybe(0.8)):
            children = []
        is_prose = plan.maybe(prose_share)
        note.body.append(
            theme.prose(
                note, others + children * is_prose, chance.choice([5, 30] if children else [10, 40, 150])
            )
        )
        note.body.append("" if is_prose else theme.bullets(children, 1 + plan.maybe(0.1), ["note"]))
        if note is not home and plan.maybe(see_also):
            heading = "See also" if plan.is_english else theme.name
            note.body.append(
                f"<h2>{heading}</h2>{theme.bullets(plan.some(chance.choice([siblings, notes]), 1, 5, note))}"
            )
    if plan.maybe(0.2):
        home.body.append(theme.listing("recent", plan.some(notes, 3, 8), captioned=True))
    if plan.maybe(0.4):
        _diary(plan, notes)
    if plan.maybe(0.3):
        _tags(plan, notes)
    if plan.maybe(0.4):
        _backlinks(plan)
    if plan.maybe(0.6):
        plan.main_menu(theme.bullets(plan.some(home.children, 0, 3)))


def _diary(plan: Plan, notes: list[Page]) -> None:
    """A long log that mentions many notes, among them some that nothing else links to."""
    loose = [plan.add(plan.home, "note") for _ in range(plan.chance.randint(20, 60))]
    diary = plan.add(plan.chance.choice([plan.home, *notes[:3]]), "note")
    for note in loose:
        note.body.append(plan.theme.prose(note, plan.some(notes, 0, 1), 40))
    if diary.parent:
        diary.parent.body.append(plan.theme.prose(diary.parent, [diary], 5))
    mentioned = plan.some([*notes, *loose], 40, 120)
    diary.body += (plan.theme.prose(diary, [note], 60) for note in mentioned)


def _tags(plan: Plan, notes: list[Page]) -> None:
    folder = plan.term("tags")
    tags = [plan.add(plan.home, "list", folder) for _ in range(plan.chance.randint(3, 10))]
    chosen = {note: plan.some(tags, 0, 3) for note in notes}
    for note in notes:
        note.body.append(plan.theme.labels("tags", chosen[note]))
    for tag in tags:
        tag.body.append(plan.theme.listing("items", [note for note in notes if tag in chosen[note]]))


def _backlinks(plan: Plan) -> None:
    hrefs = {page: set(re.findall(r'<a href="[^"]*">', "".join(page.body))) for page in plan.pages}
    is_beside = plan.maybe(0.5)
    for page in plan.pages:
        sources = [
            other
            for other in plan.pages
            if page.link("").removesuffix("</a>") in hrefs[other] and other is not page
        ]
        (page.beside if is_beside else page.body).append(
            plan.theme.box("backlinks", plan.theme.bullets(sources), captioned=True)
        )
