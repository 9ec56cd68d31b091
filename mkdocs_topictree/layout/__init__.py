"""Where a template puts a page's content, title and furniture, and where that leaves room for our markup."""
