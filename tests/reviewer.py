"""A user of the review page, and a small site for them."""

from sites import BASE_URL, links, nodes, page, topictree

# Which pages are in doubt is set here, so that these tests do not depend on the model.
OUTLINE = """format: 1
index.html
  contact.html  # Contact (unsure)
  # Keep tea first.
  tea/index.html  # Tea
    tea/black.html
      coffee/index.html  # Coffee (unsure)
        coffee/beans.html
        coffee/mills.html
  [Odds]
    tea/green.html  # Green (unsure)
    tea/white.html  # White (unsure)
"""
SITE = {
    "index.html": page("Home", links("tea/", "coffee/", "contact.html")),
    "contact.html": page("Contact"),
    "tea/index.html": page("Tea", links(*((f"{n}.html", n.title()) for n in ("black", "green", "white")))),
    "coffee/index.html": page("Coffee", links("beans.html", "mills.html")),
    **{
        f"{path}.html": page(path.partition("/")[2].title())
        for path in ("tea/black", "tea/green", "tea/white", "coffee/beans", "coffee/mills")
    },
}


class Reviewer:
    def __init__(self, tab, site):
        self.tab, self.site, self.lock = tab, site, site.with_name("topictree.lock")
        self.heading, self.status = tab.locator("#panel h2"), tab.locator("#status")
        self.flags = ("--lock", self.lock, "--base-url", BASE_URL)

    def open(self):
        out = self.site.with_name("review.html")
        topictree("review", self.site, "--out", out, *self.flags)
        self.tab.goto(out.as_uri())
        return self

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)

    def answer(self, key, text):
        self.press(key)
        self.tab.keyboard.insert_text(text)
        self.press("Enter")

    def row(self, title):
        return self.tab.locator(".row", has=self.tab.get_by_text(title, exact=True))

    def shown(self):
        script = "rows => rows.map(row => [+row.ariaLevel, row.querySelector('.title').textContent])"
        return [tuple(row) for row in self.tab.locator(".row").evaluate_all(script)]

    def listed(self):
        """The titles in the question's list, as far as they are drawn."""
        return self.tab.locator("[role=listbox]:visible .title").all_text_contents()

    def item(self, title):
        return self.tab.locator(".item", has=self.tab.locator(".title").get_by_text(title, exact=True))

    def button(self, name):
        return self.tab.locator("#details").get_by_role("button", name=name)

    def read_on(self, key):
        """Presses the key for as long as it only shows more of the list."""
        while self.button("Show").count():
            self.press(key)

    def download(self, file):
        with self.tab.expect_download() as download:
            self.press("s")
        assert download.value.suggested_filename == self.lock.name
        download.value.save_as(file)
        self.press("Escape")
        return file.read_text(encoding="utf-8")

    def unsure(self):
        """The pages that a saved file would mark as unsure."""
        lines = self.download(self.lock.with_name("copy.lock")).splitlines()
        return {line.split()[0] for line in lines if line.endswith("(unsure)")}

    def save(self):
        """Saves, and insists that the lock gives the tree that the page shows, if all its rows are in view."""
        self.download(self.lock)
        levels, tree = {None: 0}, []
        for node in nodes(self.site, *self.flags).values():
            levels[node["id"]] = levels[node["parent"]] + 1
            tree.append((levels[node["id"]], node["title"]))
        assert self.shown() == tree
        return self.lock.read_text(encoding="utf-8")
