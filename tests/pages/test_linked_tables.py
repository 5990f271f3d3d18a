"""A link made on an upload: which files it applies to, and the table that it may carry."""

import base64
import codecs
import gzip
import io
import tracemalloc
import zlib
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import pytest

from linreg import InputError
from pages.ui.state.settings import LONGEST_PACKED_TABLE, Reading, Settings, to_query
from pages.ui.state.uploads import packed_table
from pages.ui.state.uploads.upload import Upload, key_of
from tests.app import checked, headline, open_page, press, upload, words

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "Größe": RNG.normal(size=24),
        "rooms": RNG.integers(1, 4, 24),
        "town": RNG.choice(["Köln", "Bonn", "Au, Hallertau"], 24),
        "sold": pd.to_datetime([f"2024-0{k % 4 + 1}-0{k % 9 + 1}" for k in range(24)]),
        "price": np.where(np.arange(24) == 3, np.nan, RNG.normal(300, 50, 24).round(2)),
    }
)
CSV = FRAME.to_csv(index=False, lineterminator="\n").encode()
CHOICES = "target=c1&features=c2,c4,pow2.c5&derived=pow2.c5&types=c2:text&iters=77"


def workbook(**sheets):
    out = io.BytesIO()
    with pd.ExcelWriter(out) as book:
        for name, frame in sheets.items():
            frame.to_excel(book, sheet_name=name, index=False)
    return out.getvalue()


def link_of(app):
    return urlencode(to_query(app.session_state.visit.settings, "normal_equation"))


def opened(link, content=None):
    app = open_page("normal_equation", link)
    return upload(app, content) if content else app


def for_a_class(app):
    app.session_state["for a class"] = True
    return " ".join(each.proto.body for each in checked(app.run()).sidebar.get("html"))


@pytest.fixture(scope="module")
def teacher():
    """Her link, and the finding that she saw."""
    app = opened(f"data={key_of(CSV)}&{CHOICES}&sep=comma&encoding=utf-8", CSV)
    assert "Größe from 4 features" in words(app)
    return link_of(app), headline(app)


SAVED_AGAIN = {
    "CRLF and BOM": lambda: codecs.BOM_UTF8 + CSV.replace(b"\n", b"\r\n"),
    "German": lambda: FRAME.to_csv(index=False, sep=";", decimal=",", date_format="%d/%m/%Y").encode("cp1252"),
    "15 digits": lambda: FRAME.to_csv(index=False, sep="\t", float_format="%.15g").encode("utf-16"),
    "xlsx": lambda: workbook(Sales=FRAME),
    "gz": lambda: gzip.compress(CSV),
}


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_a_link_applies_to_the_same_table_saved_again(teacher, way):
    link, finding = teacher
    app = opened(link, SAVED_AGAIN[way]())
    assert "Größe from 4 features" in words(app) and "link" not in words(app)
    assert headline(app) == finding


def test_a_link_made_on_a_second_sheet_applies_to_its_csv():
    book = workbook(First=FRAME[["rooms", "price"]], Second=FRAME)
    link = link_of(opened(f"data={key_of(book)}&{CHOICES}&sheet=Second", book))
    assert "Größe from 4 features" in words(opened(link, CSV))


def test_a_released_link_matches_its_bytes_with_either_line_ending():
    assert key_of(b"x,y\n1,2\n") == "upload-81bf9fa83c6f"
    assert "Größe from 4 features" in words(opened(f"data={key_of(CSV)}&{CHOICES}", SAVED_AGAIN["CRLF and BOM"]()))
    assert "is not the very file" in words(opened(f"data={key_of(CSV)}&{CHOICES}", SAVED_AGAIN["German"]()))


# Files whose reading has been corrected since their links were made, with the fingerprints that those links hold.
READ_ANEW = {
    b"x,z,y\n20,1,50\n30,5,60\n9999,2,65\n40,4,70\n50,3,81\n": "5b7db7170983",
    b"x,z,y\n20010629,1,1\n20010630,5,2\n20010701,2,3\n20010702,4,5\n": "b40c01d9df4f",
    b"x;z;y\n1,200;1;1\n3,400;5;2\n5,100;2;4\n7,300;4;9\n": "97fdb2296edd",
    b"x,z,y\nTotal,12,16\n1,1,1\n3,5,2\n5,2,4\n7,4,9\n": "c4f074615570",
    b"x,z,y\n1,1,1\n#NULL!,5,2\n#NULL!,2,4\n#NULL!,4,9\n2,7,3\n4,3,5\n": "89dfd23fd785",
}


@pytest.mark.parametrize(("content", "cells"), READ_ANEW.items(), ids=range(len(READ_ANEW)))
def test_a_released_link_opens_on_a_file_that_is_now_read_differently(content, cells):
    link = f"data={key_of(content)}&target=c2&features=c1,c3&iters=77&cells={cells}"
    copies = [content, content.replace(b"\n", b"\r\n")]
    if Upload("", content).dataset(Reading()).table.questions:
        copies.append(content.decode().encode("utf-16"))
    for copy in copies:
        app = opened(link, copy)
        for _ in app.session_state.visit.dataset.table.questions:
            assert "question" in headline(app)
            checked(app.main.button[0].click().run())
        shared = app.session_state.visit.shared
        assert (shared.target, shared.features, shared.iters) == ("c2", ("c1", "c3"), 77)
        assert "z from 2 features" in words(app)


@pytest.mark.parametrize(("answer", "codes", "rows"), [("A missing value", "9999", 4), ("A real number", "none", 5)])
def test_the_answer_about_a_code_travels_in_the_link(answer, codes, rows):
    content = next(iter(READ_ANEW))
    released = f"data={key_of(content)}&table={base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip('=')}"
    app = press(opened(released), answer)
    link, packed = link_of(app).partition("&table=")[0], packed_table.pack(app.session_state.visit.dataset.table)
    assert f"codes={codes}" in link
    for student in opened(link, content.replace(b",", b";")), opened(f"{link}&table={packed}"):
        assert headline(student) == headline(app) and f"{rows} rows" in words(student)


def test_another_table_is_said_to_differ_and_the_link_is_kept(teacher):
    link, finding = teacher
    other = CSV.replace(b"Bonn", b"Ulm", 1)
    app = opened(link, other)
    assert "does not read as the table that this link was made on" in words(app) and "price from" in words(app)
    assert headline(upload(app, SAVED_AGAIN["German"]())) == finding
    assert "Größe from 4 features" in words(press(opened(link, other), "Apply it to this table"))


def test_the_fingerprint_is_pinned_and_sees_any_one_change():
    def fingerprint(content):
        return Upload("", content).dataset(Reading()).fingerprint

    table = b"x,t,d,y\n1.5,a,2024-01-30,2\n-0,b,2024-02-01,\n4,a,2024-03-01,123456789\n"
    assert fingerprint(table) == fingerprint(table.replace(b"-0,", b"0.0,")) == "18b4dcea0b9b"
    changes = [(b"x,", b"X,"), (b"1.5", b"1.50000001"), (b"b", b"c"), (b"4,a", b"4,b"), (b"30", b"31"), (b"89", b"88")]
    assert len({fingerprint(table.replace(*change)) for change in [(b"", b""), *changes]}) == 1 + len(changes)


def test_a_table_goes_in_the_link_only_when_asked_and_then_opens_alone(teacher):
    link, finding = teacher
    assert "table=" not in link
    app = opened(link, SAVED_AGAIN["German"]())
    assert "anyone with the link can read the table" in for_a_class(app)
    (switch,) = (each for each in app.sidebar.toggle if each.label == "Put the table in the link")
    assert not switch.value
    switch.set_value(True)
    assert "Anyone with the link can read the table" in for_a_class(app)
    student = opened(link_of(app))
    assert headline(student) == finding and "not used" not in words(student)
    frames = [each.session_state.visit.dataset.table.frame for each in (app, student)]
    pd.testing.assert_frame_equal(*frames, check_exact=True, check_dtype=False)
    assert "table=" not in link_of(upload(student, b"x,y\n1,2\n2,5\n4,7\n"))

    student.query_params.update(to_query(app.session_state.visit.settings))  # as Back does
    assert student.run().session_state.visit.upload.name == "mine.csv"
    assert headline(press(student, "Open the link's table")) == finding


def test_a_larger_table_is_told_where_to_go():
    content = pd.DataFrame(RNG.normal(size=(400, 3)), columns=list("aby")).to_csv(index=False).encode()
    app = opened("", content)
    assert "your own deployment" in for_a_class(app)
    assert "Put the table in the link" not in [each.label for each in app.sidebar.toggle]


def test_other_settings_cannot_push_an_address_past_what_nginx_takes():
    settings = Settings({"data": "upload-0", "table": "A" * LONGEST_PACKED_TABLE})
    assert "table" in to_query(settings)
    assert "table" not in to_query(settings.changed(features=tuple(f"c{at}" for at in range(400))))


def test_a_damaged_table_is_named_and_unpacking_is_bounded():
    def packed(data):
        return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")

    for cut in 20, 21:
        shown = words(opened(f"data=upload-0&table={packed(CSV)[:cut]}"))
        assert "The link's 'table' was not used. It is damaged" in shown and "Upload the same file" in shown
    repetitive = packed(b"1,2\n" * 1_000_000)
    assert len(repetitive) < LONGEST_PACKED_TABLE
    tracemalloc.start()
    with pytest.raises(InputError, match="more than 200 kB"):
        packed_table.unpack(repetitive)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_a_corrected_table_says_that_the_link_no_longer_holds_one():
    app = opened("", CSV)
    for_a_class(app)
    checked(app.sidebar.toggle(key="table in link").set_value(True).run())
    assert "table=" in link_of(app)
    assert "no longer holds" not in words(upload(app, CSV.replace(b"\n", b"\r\n"))) and "table=" in link_of(app)
    assert "no longer holds a table" in words(upload(app, CSV.replace(b"Bonn", b"Kiel")))
    assert "table=" not in link_of(app)
