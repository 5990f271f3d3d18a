import hashlib
import re
import tomllib

import numpy as np
import pytest
from statsmodels.datasets import longley

import linreg
from linreg import samples
from linreg.samples import SAMPLES, Sample
from tests.app import open_page, words
from tests.oracles import ROOT

DATA = ROOT / "data"


def test_every_sample_has_a_notice_whose_licence_the_wheel_declares():
    notices = dict(re.findall(r"^## `(\w+)\.csv`: (.*)", (DATA / "NOTICE.md").read_text(encoding="utf-8"), re.M))
    assert set(notices) == set(SAMPLES) == {path.stem for path in DATA.glob("*.csv")}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    named = re.findall(r"MIT|CC.*?\d\.\d|GPL", " ".join(notices.values()))
    assert {name.replace(" ", "-") for name in named} == set(project["license"].split(" AND "))
    assert "data/NOTICE.md" in project["license-files"]


def test_released_links_open_the_same_tables():
    released = {
        "cars": "0ea6a45324fb8cc5",
        "concrete": "91e8e38388017517",
        "houses": "41b94bcc3177a4c5",
        "longley": "bade4f7a06d51a53",
        "penguins": "6b91de6fef6263be",
        "three_houses": "832bd414ac659576",
    }
    for name, digest in released.items():
        text = (DATA / f"{name}.csv").read_text(encoding="utf-8")
        assert hashlib.sha256(text.encode()).hexdigest().startswith(digest), name


def test_longley_is_the_public_domain_table():
    table = longley.load_pandas().data[["GNPDEFL", "GNP", "UNEMP", "ARMED", "POP", "YEAR", "TOTEMP"]]
    np.testing.assert_array_equal(linreg.sample("longley"), table)


@pytest.fixture
def list_first(tmp_path, monkeypatch):
    """Lists a teacher's table before the others."""
    others = dict(SAMPLES)
    for name in others:
        linreg.sample(name)  # read while their folder is still known
    monkeypatch.setattr(samples, "_FOLDER", tmp_path)

    def list_first(name, entry):
        (tmp_path / f"{name}.csv").write_text("name,score,hours,age\nA,2,1,19\nB,5,2,22\nC,7,4,20\nD,11,5,24\n")
        SAMPLES.clear()
        SAMPLES.update({name: entry} | others)

    yield list_first
    SAMPLES.clear()
    SAMPLES.update(others)


def test_only_the_bare_address_opens_on_the_first_entry(list_first):
    list_first("exam", Sample("Our exam", target="score", features=["hours", "age"]))
    assert list(linreg.sample("exam")) == ["hours", "age", "score"]
    bare = open_page()
    assert "Our exam" in words(bare) and "is a guess" not in words(bare)
    assert bare.session_state.visit.shared.target == "score"
    for link in "iters=7", "lesson=rates":
        assert open_page("rates", link).session_state.visit.shared.data == "houses"


def test_an_entry_that_names_no_column_of_its_table_says_so(list_first):
    list_first("slip", Sample("Our exam", target="mark"))
    with pytest.raises(linreg.InputError, match=r"names 'mark', but slip\.csv has only 'name', 'score'"):
        linreg.sample("slip")
