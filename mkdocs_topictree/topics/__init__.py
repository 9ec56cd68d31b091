"""Topics from text and links: finding them, naming them, and filing pages into them."""
