"""Made-up sites of clubs, schools and firms: sections, their menus, and news."""

from .plan import Plan
from .theme import Page


def organisation(plan: Plan) -> None:
    chance, theme, home = plan.chance, plan.theme, plan.home
    has_folders, is_small = plan.maybe(0.45), plan.maybe(0.35)
    sections = [
        plan.add(home, "page") for _ in range(chance.randint(2, 4) if is_small else chance.randint(3, 7))
    ]
    for section in sections:
        for _ in range(chance.randint(2, 5) if is_small else chance.choice([0, 2, 3, 5, 8])):
            page = plan.add(section, "page", section.stem * has_folders)
            for _ in range(chance.randint(2, 5) if plan.maybe(0.2) and not is_small else 0):
                plan.add(page, "page", page.stem * has_folders)
    pages = plan.pages[1:]
    menu_depth = chance.choice([0, 0, 1, 1] if is_small else [0, 1, 1, 1, 2, 2, 3])
    has_side_menus = menu_depth == 1 and plan.maybe(0.5)
    way, crossing = chance.choice(["list", "list", "prose"]), chance.choice([0, 0, 1, 3])
    lists_always, links_back = plan.maybe(0.4), plan.maybe(0.2)
    for page in (home, *pages):
        level = _level(page)
        page.body.append(theme.prose(page, plan.some(pages, 0, crossing, page), chance.choice([2, 15, 80])))
        if level >= menu_depth + has_side_menus or (lists_always and plan.maybe(0.8)):
            page.body.append(
                theme.listing("section", page.children) if way == "list" else theme.prose(page, page.children)
            )
        elif page is home and plan.maybe(0.6):
            page.body.append(theme.listing("highlights", plan.some(pages, 2, 6)))
        if links_back and level > 1 and page.parent:
            page.body.append(f"<p>{page.parent.link('Back to ' * plan.is_english + page.parent.title)}</p>")
    if not has_side_menus and way == "list" and plan.maybe(0.3):
        _series(plan, [page for page in pages if _level(page) >= menu_depth])
    if has_side_menus:
        _side_menus(plan, sections)
    for page in plan.some(pages, 0, crossing + 1):
        page.body.append(theme.listing("see-also", plan.some(pages, 1, 4, page), captioned=True))
    if not is_small and plan.maybe(0.6):
        sections.append(_news(plan, has_folders))
        if not menu_depth:
            home.body.append(theme.bullets(sections[-1:]))
    if menu_depth:
        plan.main_menu(
            theme.bullets([home] * plan.maybe(0.5), 1) + theme.bullets(sections, menu_depth, ["page"])
        )


def _level(page: Page) -> int:
    return 0 if page.parent is None else 1 + _level(page.parent)


def _series(plan: Plan, heads: list[Page]) -> None:
    """Each part of a series lists its opening page and the other parts."""
    for head in heads:
        for part in head.children:
            others = [page for page in (head, *head.children) if page is not part]
            part.body.insert(0, plan.theme.listing("section", others))


def _side_menus(plan: Plan, sections: list[Page]) -> None:
    style = plan.chance.choice(["children", "flat", "headed"])
    for section in sections:
        entries = plan.theme.bullets([section] * (style == "flat") + section.children)
        menu = f"<nav>{f'<h3>{section.link()}</h3>' * (style == 'headed')}{entries}</nav>"
        for page in (
            section,
            *section.children,
            *(page for child in section.children for page in child.children),
        ):
            page.beside.append(menu)


def _news(plan: Plan, has_folders: bool) -> Page:
    news = plan.add(plan.home, "list", name=plan.term("news"))
    folder = news.stem if has_folders or plan.maybe(0.3) else plan.chance.choice(["", "2023/05"])
    posts = [plan.add(news, "item", folder, dated=True) for _ in range(plan.chance.randint(4, 25))]
    plan.paged(news, "items", posts, plan.chance.choice([5, 10, 100]))
    if folder == news.stem and plan.maybe(0.4):
        # Views of a section's own posts, inside that section, are beside the posts and not above them.
        views = [
            plan.add(news, "list", plan.chance.choice([folder, f"{folder}/category"]))
            for _ in range(plan.chance.randint(2, 4))
        ]
        for at, view in enumerate(views):
            view.body.append(plan.theme.listing("items", posts[at :: len(views)]))
        news.body.append(plan.theme.labels("views", views))
    for post in posts:
        post.body.append(plan.theme.prose(post, plan.some(plan.pages, 0, 2, post), 80))
    plan.home.body.append(
        plan.theme.listing("latest", posts[: plan.chance.choice([0, 3, 5])], captioned=True)
    )
    if plan.maybe(0.3):
        plan.theme.sidebar += plan.theme.box("recent", plan.theme.bullets(posts[:5]), captioned=True)
    return news
