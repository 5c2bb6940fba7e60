import json
from unittest.mock import patch

import numpy as np
import pytest
from pytest import approx

from linreg_io import read_table
from linreg_ui.state import imports
from linreg_ui.state.drawing import Drawing
from linreg_ui.state.pages import PAGES

HOUSES = "No,area,price\n1,1200,250000\n2,1850,410000\n3,900,199000\n4,3100,702000\n5,2400,480000\n"
HOUSE_LINE = tuple(
    np.polyfit([1200, 1850, 900, 3100, 2400], [250e3, 410e3, 199e3, 702e3, 480e3], 1)
)


def test_an_upload_needs_no_tuning(app):
    page = app("dataset=upload")
    assert "Upload a table" in page.text
    assert page.upload(HOUSES).line == approx(HOUSE_LINE, rel=1e-5)
    assert page.widget("selectbox", "x").value == "area"


def test_settings_from_a_link_for_other_data_do_not_spoil_an_upload(app):
    page = app("dataset=six-points&alpha=0.01&epochs=100&m0=0&b0=0").select("Dataset", "upload")
    assert page.upload(HOUSES).line == approx(HOUSE_LINE, rel=1e-5)


def test_each_reference_file_ends_on_its_line(app, reference):
    expected = json.loads((reference / "expected.json").read_text())
    del expected["Longley.dat"]
    for name, case in expected.items():
        page = app("dataset=upload").upload((reference / name).read_bytes(), name)
        columns = page.session.dataset.frame.columns
        page.choose_column("x", columns[case["x_index"]])
        page.choose_column("y", columns[case["y_index"]])
        assert page.line[0] == approx(case["slope"], rel=1e-5), name
        assert page.widget("button", f"{case['rows_used']:,} rows"), name


def test_pasted_cells_are_read(app):
    page = app("dataset=paste")
    page.at.text_area[0].set_value("t\tv\n1\t2,5\n2\t4,5\n4\t8,5")
    assert page.click("Use these cells").line == approx((2, 0.5), rel=1e-5)


@pytest.mark.parametrize(
    "content",
    [b"", b"\x89PNG\r\n\x1a\n" + bytes(99), b"%PDF-1.4\n", b"a,b\nx,y\nz,w\n", b"a\n1\n2\n"],
)
def test_a_bad_file_gets_a_message_and_costs_nothing(app, content):
    page = (
        app("dataset=upload").upload(HOUSES).type("Learning rate α", 0.2).upload(content, "bad.csv")
    )
    assert "bad.csv" in page.text
    assert len(page.at.error) == 1
    assert page.scene["alpha"] == 0.2
    assert page.line == approx(HOUSE_LINE, rel=1e-5)


def test_an_ambiguous_date_is_asked_about_and_the_answer_is_used(app):
    page = app("dataset=upload").upload("day,sales\n01/02/2024,10\n02/02/2024,12\n04/02/2024,16\n")
    assert "01/02/2024" in page.text
    (day_first,) = [button for button in page.at.button if button.label.startswith("Day first")]
    day_first.click()
    assert page.run().line == approx((2, 10), rel=1e-5)


def test_one_upload_serves_every_page_and_is_parsed_once(app):
    with patch.object(imports, "read_table", wraps=read_table) as reader:
        page = app("dataset=upload").upload(HOUSES, "houses.csv").type("Epochs", 300)
        for name in [*PAGES, "fit"]:
            assert page.go(name).session.dataset.title == "houses.csv"
    assert reader.call_count == 1
    assert page.track["epoch"][-1] == 300


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ("x,y\n3,1\n3,2\n3,6\n", "every x is the same"),
        ("x,y\n1,5\n2,5\n3,5\n", "every y is the same"),
        ("x,y\n2,5\n", "single point"),
        ("x,y\n0,0\n0,0\n", "every x"),
    ],
)
def test_degenerate_data_is_explained_and_breaks_no_page(app, cells, words):
    page = app("dataset=upload").upload(cells)
    assert words in page.scene["header"]
    for name in PAGES:
        page.go(name)
    for view in ("sweep", "shapes"):
        page.go("compare").widget("radio", "Show").set_value(view)
        assert page.run().scene["status"]


@pytest.mark.parametrize(("offset", "unit"), [(1.7e9, 1), (0, 1e-9), (0, 1e60)])
def test_extreme_x_still_ends_on_the_line(app, offset, unit):
    rows = "".join(f"{offset + unit * i!r},{2 * i + 1}\n" for i in range(1, 7))
    page = app("dataset=upload").upload("t,y\n" + rows)
    assert page.line[0] == approx(2 / unit, rel=1e-6)


def test_numbers_too_large_to_square_get_a_message(app):
    assert "too large" in app("dataset=upload").upload("x,y\n1,1e200\n2,3e200\n3,1\n").text


def test_the_generator_follows_its_recipe(app):
    page = app("dataset=generator&slope=-3&intercept=7&noise=0")
    assert page.line == approx((-3, 7), rel=1e-5)
    assert "outliers" in page.type("Outliers", 999).text


def test_editing_works_on_a_copy_with_undo(app):
    page = app("dataset=anscombe-1").click("Edit points")
    before = page.line
    assert page.scene["panels"][0]["gesture"] == "points"
    page.session.drawing.edit([[0, 1], [1, 4], [2, 7]], stroke=1)
    assert page.run().line == approx((3, 1), rel=1e-4)
    assert page.click("Undo").line == approx(before)
    assert len(page.click("Clear").scene["panels"]) == 1
    assert page.select("Dataset", "anscombe-1").line == approx(before)


def test_large_data_cannot_be_edited(app):
    assert "Edit points" not in [button.label for button in app("dataset=king-county").at.button]


def test_one_drag_is_one_step_of_undo():
    drawing = Drawing()
    drawing.start([[1, 1], [2, 2]], "x", "y")
    for height, stroke in ((3, 1), (4, 1), (5, 2), (6, 2)):
        drawing.edit([[1, 1], [2, height]], stroke)
    heights = []
    for _ in range(4):
        heights.append(drawing.points[1, 1])
        drawing.undo()
    assert heights == [6, 4, 2, 2]


def test_chosen_columns_outlast_a_corrected_file_and_a_detour(app):
    page = app("dataset=upload").upload("a,b,c\n1,5,2\n2,3,4\n4,9,7\n").select("x", "b")
    assert page.upload("a,b,c\n1,5,2\n2,3,4\n4,8,7\n").widget("selectbox", "x").value == "b"
    page.click("Edit points").select("Dataset", "upload")
    assert page.widget("selectbox", "x").value == "b"
    assert page.upload("p,q\n1,2\n2,5\n").columns == ("p", "q")
    assert not page.at.warning


def test_a_mostly_empty_column_is_no_default(app):
    rows = "".join(f"{i * i},{2 * i * i + 1},{i if i < 2 else ''}\n" for i in range(12))
    page = app("dataset=upload").upload("hours,score,bonus\n" + rows)
    assert page.line == approx((2, 1), rel=1e-4)
    assert page.go("many_features").widget("multiselect", "From").value == ["hours"]


def test_an_address_without_its_drawing_says_so(app):
    assert "starts from the six points" in app("dataset=points").text


def test_no_line_is_fitted_to_other_columns_while_the_likely_y_is_in_doubt(app):
    page = app("dataset=upload").upload("a;b;c\n1,5;7;3.000\n2,5;1;5.000\n4,5;2;9.000\n")
    assert "3.000" in page.text
    assert not page.tab.packets
    assert page.click("Decimal comma").line == approx((2000, 0), abs=0.01)


CODED = "t,level,v\n" + "".join(
    f"{t},{-200 if t % 4 == 0 else t % 3},{2 * t}\n" for t in range(1, 13)
)


def test_a_doubt_waits_until_its_column_is_used_and_then_holds_the_line_back(app):
    page = app("dataset=upload").upload(CODED)
    assert "-200" not in page.text.replace("−", "-")
    assert page.line == approx((2, 0), abs=1e-4)
    page.select("y", "level")
    assert "-200" in page.text.replace("−", "-")
    assert not [button for button in page.at.button if button.label == "Share"]
    assert "-200" in page.go("many_features").text.replace("−", "-")
    page.at.main.button[0].click()
    assert page.run().widget("button", "Share")


@pytest.mark.parametrize("seed", range(12))
def test_x_and_y_are_never_the_same_column(app, seed):
    random, page = np.random.default_rng(seed), app("dataset=upload")
    for _ in range(3):
        names = list(random.permutation(list("abc"))[: random.integers(2, 4)])
        rows = [",".join(map(str, row)) for row in random.integers(10, 99, (5, len(names)))]
        page.upload("\n".join([",".join(names), *rows]))
        for _ in range(2):
            assert len(set(page.columns)) == 2
            axis, name = str(random.choice(["x", "y"])), str(random.choice(names))
            assert page.choose_column(axis, name).columns["xy".index(axis)] == name


def test_a_link_with_one_column_twice_says_so(app):
    page = app("dataset=penguins&x=body+mass&y=body+mass")
    assert "cannot be the same column" in page.text
    assert page.widget("selectbox", "x").value == "flipper length"


def test_an_error_can_be_dismissed_and_the_good_data_stays(app):
    page = app("dataset=upload").upload(HOUSES, "houses.csv").upload("a\nb\n", "bad.csv")
    assert not page.click("Dismiss").at.error
    assert "In use: houses.csv" in page.text
    assert page.line == approx(HOUSE_LINE, rel=1e-5)


def test_an_override_can_go_back_to_automatic(app):
    page = app("dataset=upload").upload(HOUSES)
    page.session.imports["upload"].override(header_row=40)
    assert "Line 40" in page.run().text
    assert not page.select("Line with the column names", "").at.error
    assert page.line == approx(HOUSE_LINE, rel=1e-5)


def test_the_count_of_rows_left_out_is_the_true_one(app):
    rows = "".join(f"{i},{i % 7}\n# remark\n" for i in range(300))
    page = app("dataset=upload").upload(f"a,b\n{rows}300,?\n")
    assert page.widget("button", "300 rows, 301 left out")


def test_a_withdrawn_answer_takes_its_line_with_it(app):
    page = app("dataset=upload").upload("area\tprice\n28\t1,200\n42\t1,850\n45\t1,990\n")
    assert "Upload a table" not in page.text
    assert page.click("Decimal point").widget("button", "Share")
    page.session.imports["upload"].override(decimal=None)
    assert "1,200" in page.run().text
    assert "Share" not in [button.label for button in page.at.button]
