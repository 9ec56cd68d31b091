"""The public sites on which the scorer is trained and measured: `sites.toml` lists them, `__main__` lays them out."""
