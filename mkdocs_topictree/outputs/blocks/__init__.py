"""The lists of other pages that go below a page's text.

Each name in `options.BlockName` has a template, `block_NAME.html`, and a module here with two things:
`DETAIL` is what must be read of each page, and `contents(context)` gives the template's values for any page.
"""
