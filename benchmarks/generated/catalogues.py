"""Made-up shops and blogs: items that categories, tags, archives and other items all list."""

from .plan import Plan
from .theme import Page


def shop(plan: Plan) -> None:
    _catalogue(plan, is_blog=False)


def blog(plan: Plan) -> None:
    _catalogue(plan, is_blog=True)


def _catalogue(plan: Plan, *, is_blog: bool) -> None:
    chance, theme, home = plan.chance, plan.theme, plan.home
    front = (
        plan.add(home, "list", name=plan.term("blog" if is_blog else "shop"))
        if plan.maybe(0.4 if is_blog else 0.6)
        else home
    )
    categories, tops = _categories(plan) if plan.maybe(0.75 if is_blog else 1) else ([], [])
    folder = chance.choice(
        [
            "",
            front.stem,
            plan.term("posts" if is_blog else "product"),
            *["by date" if is_blog else "p"] * (1 + is_blog),
        ]
    )
    is_filed = plan.maybe(0.15)
    items = []
    for _ in range(chance.randint(5, 15) if plan.maybe(0.25) else chance.randint(15, 60)):
        parent = chance.choice(
            [c for c in categories if not c.children or c.children[0].kind == "item" or plan.maybe(0.2)]
            or categories
            or [front]
        )
        where = (
            parent.stem if is_filed else str(chance.randint(2019, 2024)) if folder == "by date" else folder
        )
        items.append(plan.add(parent, "item", where, dated=is_blog))
    stray = chance.choice([0, 0, 0.15, 0.4])
    for item in items:
        item.terms = [
            page
            for page in (item.parent, *plan.some(categories, 1, 1) * plan.maybe(stray))
            if page in categories
        ]
    items.sort(key=lambda item: item.date, reverse=True)
    size = chance.choice([3, 5, 8, 12, 100])
    is_deep, names_children = plan.maybe(0.7), plan.maybe(0.5)
    # An export may lack a list's later pages. The items still name their categories.
    is_cut = not is_blog and plan.maybe(0.25)
    for category in categories:
        if names_children:
            category.body.append(
                theme.listing("subcategories", [c for c in category.children if c.kind != "item"])
            )
        shown = _with_subcategories(category) if is_deep else [category]
        own = [item for item in items if any(term in shown for term in item.terms)]
        own = plan.some(own, 0, len(own)) if is_cut else own
        plan.paged(category, "items", own, size)
    if front is not home or not categories or is_blog or plan.maybe(0.3):
        plan.paged(front, "items", items, size)
    if front is not home or not is_blog:
        home.body += [
            theme.prose(home),
            theme.listing("featured", items[: chance.randint(0, min(8, len(items) // 2))], captioned=True),
        ]
    _items(plan, items, categories, size, is_blog=is_blog, names_all=is_cut or plan.maybe(0.2))

    pages = [plan.add(home, "page") for _ in range(chance.randint(1, 4))]
    for page in pages:
        page.body.append(theme.prose(page, plan.some(items + categories, 0, 2), 80))
    entries = [page for page in (front, *pages) if page is not home]
    where = (
        chance.choice(["menu", "menu", "sidebar", "home", *["nowhere"] * is_blog * 2])
        if tops and tops[0].parent is home
        else "index"
    )
    entries = [
        *(
            tops
            if where == "menu"
            else dict.fromkeys(top.parent for top in tops if where == "index" and top.parent)
        ),
        *entries,
    ]
    depth = 3 if plan.maybe(0.7) or not names_children else 1
    menu = theme.bullets(list(dict.fromkeys(entries)), depth, ["category"])
    if plan.maybe(0.8):
        plan.main_menu(menu)
    else:
        home.body.insert(0, menu)
    if where == "sidebar":
        theme.sidebar += theme.box("widget", theme.bullets(tops, 3, ["category"]), captioned=True)
    elif where == "home":
        home.body.append(theme.bullets(tops, depth, ["category"]))
    if plan.maybe(0.4):
        theme.sidebar += theme.box("recent", theme.bullets(items[:5]), captioned=True)


def _categories(plan: Plan) -> tuple[list[Page], list[Page]]:
    """All of them, and the top ones."""
    folder = (
        "" if plan.maybe(0.25) else plan.term("category", "categories", "product-category", "collections")
    )
    above = plan.home
    if folder and plan.maybe(0.3):
        above = plan.add(plan.home, "terms", name=folder)
    tops = [plan.add(above, "category", folder) for _ in range(plan.chance.randint(2, 7))]
    if above is not plan.home:
        above.body.append(plan.theme.listing("terms", tops))
    is_nested = plan.maybe(0.6)
    categories, level = list(tops), tops
    for _ in range(plan.chance.choice([0, 0, 0, 1, 1, 2])):
        level = [
            plan.add(parent, "category", parent.stem if is_nested else folder)
            for parent in level
            for _ in range(plan.chance.randint(2, 3) * plan.maybe(0.5))
        ]
        categories += level
    return categories, tops


def _with_subcategories(category: Page) -> list[Page]:
    below = (child for child in category.children if child.kind == "category")
    return [category, *(page for child in below for page in _with_subcategories(child))]


def _items(
    plan: Plan, items: list[Page], categories: list[Page], size: int, *, is_blog: bool, names_all: bool
) -> None:
    """Fills the items' pages, and adds the lists that gather them without being their home."""
    theme, chance = plan.theme, plan.chance
    gathered: dict[str, dict[Page, list[Page]]] = {}
    if plan.maybe(0.75):
        tags = _terms(plan, plan.term("tag", "tags", "product-tag"), chance.randint(2, len(items) // 2 + 2))
        least = chance.choice([0, 1, 2, 2])
        gathered["tags"] = {
            item: plan.some(tags, least, least + chance.choice([2, 3] if least < 2 else [0, 2]))
            for item in items
        }
    if plan.maybe(0.3):
        authors = _terms(plan, "author" if is_blog else "brand", chance.randint(1, 5))
        gathered["author"] = {item: plan.some(authors, 1, 1) for item in items}
    if is_blog and plan.maybe(0.55):
        archive = plan.add(plan.home, "terms", name="archive") if plan.maybe(0.65) else plan.home
        years = {
            year: plan.add(archive, "category", name=year)
            for year in sorted({item.date[:4] for item in items})
        }
        if archive is not plan.home:
            archive.body.append(theme.bullets([*years.values(), *items * plan.maybe(0.7)]))
            theme.footer += f"<footer>{archive.link()}</footer>"
        gathered["date"] = {item: [years[item.date[:4]]] for item in items}
        theme.sidebar += theme.box(
            "widget", theme.bullets(list(years.values())), captioned=True
        ) * plan.maybe(0.6)
    for chosen in gathered.values():
        for term in dict.fromkeys(term for own in chosen.values() for term in own):
            plan.paged(term, "items", [item for item in items if term in chosen[item]], size)
    names_category = names_all or plan.maybe(0.65)
    is_one_line = plan.maybe(0.2)
    related, has_pager, is_beside = chance.choice([0, 3, 4, 8]), plan.maybe(0.4), plan.maybe(0.2)
    for at, item in enumerate(items):
        line = [
            *item.terms[:1],
            *(term.parent for term in item.terms[:names_all] if term.parent in categories),
            *item.terms[1:],
        ]
        item.body.append(theme.prose(item, plan.some(items, 0, 2, item) if plan.maybe(0.3) else [], 70))
        labels = [theme.labels("category", line * names_category)]
        labels += [theme.labels(job, chosen[item]) for job, chosen in gathered.items() if job != "date"]
        item.body += (
            [theme.labels("meta", line * names_category + gathered.get("tags", {}).get(item, []))]
            if is_one_line
            else labels
        )
        kin = [other for other in items if other.parent is item.parent or plan.maybe(0.05)]
        (item.beside if is_beside else item.body).append(
            theme.listing("related", plan.some(kin, related, related, item), captioned=True)
        )
        if has_pager:
            item.body.append(
                theme.box(
                    "pager",
                    " ".join(other.link() for other in items[max(at - 1, 0) : at + 2] if other is not item),
                )
            )


def _terms(plan: Plan, folder: str, count: int) -> list[Page]:
    above = plan.add(plan.home, "terms", name=folder) if plan.maybe(0.4) else plan.home
    terms = [plan.add(above, "category", folder) for _ in range(count)]
    if above is not plan.home:
        above.body.append(plan.theme.listing("terms", terms))
        plan.theme.footer += f"<footer>{above.link()}</footer>" * plan.maybe(0.7)
    return terms
