import pytest


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pytest_collection_modifyitems(items):
    """A file runs on one worker, so the longest start first."""
    longest = ("test_probes.py", "test_random_graphs.py", "test_tf.py", "test_docs.py")
    items.sort(key=lambda item: item.path.name not in longest)
