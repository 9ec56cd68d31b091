import pytest
from hypothesis import settings
from sites import write_site

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture
def make_site(tmp_path):
    """Saves a mapping of paths to contents as a site, and returns its folder."""
    return lambda files, name="site": write_site(tmp_path / name, files)
