from pathlib import Path


def test_it_opens_the_page_in_the_browser(pardner, record, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    outcome = pardner("view", record("tree: {wait: 1}"), "--json")
    page = Path(outcome.json["page"])
    assert opened == [page.as_uri()]
    assert page.read_text("utf-8").startswith("<!doctype html>")
    assert "No browser could be started" in outcome.err


def test_it_does_not_write_over_a_trace(pardner, record):
    trace = record("tree: {wait: 1}")
    before = trace.read_bytes()
    assert pardner("view", trace, "--out", trace).code == 2
    assert trace.read_bytes() == before
