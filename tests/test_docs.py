import doctest
import re

import pytest

from tests.oracles import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in DOCS if ">>>" in page.read_text(encoding="utf-8")], ids=lambda page: page.name
)
def test_the_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_links_between_the_docs_lead_somewhere():
    for page in [ROOT / "CHANGELOG.md", *DOCS]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
