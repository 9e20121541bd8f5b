import pytest


@pytest.fixture
def no_report(monkeypatch):
    """Drawing is most of the cost of a small study."""
    monkeypatch.setattr("cpuzzles.comparison.conclusion._write_report", lambda *arguments: None)
