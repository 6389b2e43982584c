import pytest


@pytest.fixture(autouse=True)
def real_commits(commits_on_a_thread):
    pass


@pytest.fixture
def path(tmp_path):
    """The file that the `table` fixture opens."""
    return tmp_path / "eightup.db"
