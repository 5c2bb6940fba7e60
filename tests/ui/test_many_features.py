from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from linreg_io import ReadOptions, TableError, read_table, real_estate
from linreg_io.datasets import Dataset, load
from linreg_io.export.spreadsheet import to_csv
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.results import history, predict_rows


def scores(page):
    (text,) = [element.value for element in page.at.markdown if "train MSE" in element.value]
    head, _, *rows = (line[2:-2].split(" | ") for line in text.splitlines())
    return pd.DataFrame(rows, columns=head).set_index("model")


def table(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def test_the_default_is_king_county_and_agrees_with_scikit_learn(app):
    page = app(page="many_features")
    frame = pd.get_dummies(load("king-county").frame, drop_first=True)
    x, x_test, y, y_test = train_test_split(
        frame.drop(columns="price"), frame["price"], test_size=0.3, random_state=0
    )
    exact = LinearRegression().fit(x, y)
    assert page.scene["status"] == "converged"
    assert page.track["test"][-1] == approx(
        np.mean((exact.predict(x_test) - y_test) ** 2), rel=1e-6
    )
    assert scores(page).iloc[0].tolist() == scores(page).iloc[1].tolist()
    assert "The run has finished" in page.text


def test_the_textbook_preset_stops_early_and_one_click_finishes_it(app, reference):
    page = app("dataset=upload", "many_features").upload(
        (reference / "Real estate.csv").read_bytes()
    )
    page.click("Use the textbook set-up")
    assert scores(page).loc["Gradient descent", ["train MSE", "test MSE"]].tolist() == [
        "98.136",
        "50.061",
    ]
    assert "has not finished" in page.text
    page.fix()
    assert scores(page).loc["Gradient descent", ["train MSE", "test MSE"]].tolist() == [
        "90.007",
        "49.201",
    ]


def test_the_downloaded_table_takes_the_preset_too(app, reference, monkeypatch):
    handler = partial(SimpleHTTPRequestHandler, directory=reference)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(
            real_estate, "URL", f"http://127.0.0.1:{server.server_port}/Real%20estate.csv"
        )
        page = app("dataset=real-estate", "many_features").click("Use the textbook set-up")
        server.shutdown()
    assert page.tab.experiment.rows == 289
    weights = [5.44035564, -7.46981612, -9.71211389, 14.80581622, 14.6227019, 16.21543552]
    assert [page.track[f"w{i}"][-1] for i in range(7)] == approx([*weights, 16.94986214], rel=1e-6)
    assert (page.track["loss"][-1], page.track["test"][-1]) == approx((98.13625594, 50.06080969))
    assert scores(page).loc["Gradient descent", "test R²"] == "0.643"
    assert page.marks["limit"] == approx(0.44131662)
    page.type("Learning rate α", 0.3)
    assert (page.track["loss"][-1], page.track["test"][-1]) == approx((90.00703503, 49.20058900))


def test_a_failed_download_says_so_once_and_offers_the_upload(app, monkeypatch):
    calls = []

    def fail():
        calls.append(1)
        raise TableError("It could not be downloaded.")

    monkeypatch.setattr(real_estate, "download", fail)
    page = app(page="many_features").select("Dataset", "real-estate").type("Epochs", 20)
    assert "could not be downloaded" in page.text
    assert "Still showing: King County" in page.text
    assert len(calls) == 1
    assert page.click("Upload the file").at.file_uploader


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        (lambda a, b: {"a": a, "same": a * 0 + 4, "y": a + b}, "Constant in the training rows"),
        (lambda a, b: {"a": a, "again": a, "b": b, "y": a + b**2}, "“a”, “again” are collinear"),
        (
            lambda a, b: {"a": a, "b": b, "mix": 2 * a - b, "y": a * b},
            "“a”, “b”, “mix” are collinear",
        ),
        (lambda a, b: {"a": a, "twin": a + 1e-3 * b, "y": a + b}, "Nearly collinear"),
        (
            lambda a, b: {f"c{i}": np.roll(a, i)[:6] for i in range(9)},
            "more parameters (9) than training rows (4)",
        ),
        (lambda a, b: {"a": a[:3], "y": b[:3]}, "test set has only 1 row"),
    ],
)
def test_awkward_features_are_explained(app, columns, words):
    a, b = np.random.default_rng(0).integers(-50, 50, size=(2, 100)).astype(float)
    page = app("dataset=upload", "many_features").upload(table(**columns(a, b)))
    assert words in page.text
    assert page.track["loss"][-1] < page.track["loss"][0]


def test_a_squared_term_finds_what_the_line_missed(app):
    straight = app("dataset=anscombe-2", "many_features").track["loss"][-1]
    curved = app("dataset=anscombe-2&squared=x", "many_features")
    assert curved.track["loss"][-1] < straight / 1000
    assert "plane" in [panel["id"] for panel in curved.scene["panels"]]


def test_no_features_is_a_message(app):
    page = app("features=", "many_features")
    assert "feature" in page.at.error[0].value


def test_a_diverged_run_reports_no_scores(app):
    page = app("alpha=5", "many_features")
    assert "The run diverged" in page.text
    assert "Gradient descent" not in scores(page).index


def predicted(text, **chosen):
    experiment = Experiment.of("many_features", load("penguins"), {"test": 0, **chosen})
    table = read_table(text, ReadOptions(needs_line=False))
    new = Dataset("new_rows", "", table.tentative, "", "", units=table.units, table=table)
    return predict_rows(experiment, experiment.run().theta[-1], new)


def test_new_rows_get_a_prediction_or_a_reason_and_keep_what_was_typed():
    text = "Flipper length,sex\n200,male\nabout 9,male\n190,robot\n195,female\n"
    result = predicted(text, features=("flipper length", "sex"))
    rows = load("penguins").frame.dropna(subset=["flipper length", "sex"])
    exact = LinearRegression().fit(
        np.c_[rows["flipper length"], rows["sex"] == "male"], rows["body mass"]
    )
    first, last = exact.predict([[200, 1], [195, 0]])
    assert list(result["predicted body mass"]) == approx([first, np.nan, np.nan, last], nan_ok=True)
    assert [bool(note) for note in result["note"]] == [False, True, True, False]
    assert result["note"].iloc[1] == "flipper length could not be read"
    assert to_csv(result).decode().splitlines()[1].startswith("200,male,")
    assert list(result["Flipper length"]) == [200, "about 9", 190, 195]


def test_a_model_of_text_alone_takes_rows_of_text_alone():
    means = load("penguins").frame.groupby("species")["body mass"].mean()
    result = predicted("species\nGentoo\nadelie\n", features=("species",))
    assert list(result["predicted body mass"]) == approx([means["Gentoo"], means["Adelie"]])


def test_new_rows_in_another_unit_are_refused():
    assert len(predicted("Bill depth,other\n18 mm,4 kg\n", features=("bill depth",))) == 1
    with pytest.raises(TableError, match="in cm here"):
        predicted("Bill depth\n1.8 cm\n1.9 cm\n", features=("bill depth",))


def test_a_bad_file_clears_the_predictions_of_the_one_before(app):
    page = (
        app("dataset=six-points", "many_features").section("Predict").upload("x\n10\nten\n20\n30\n")
    )
    assert list(page.at.dataframe[0].value["x"]) == ["10", "ten", "20", "30"]
    page.upload(b"%PDF-1.4\n", "bad.pdf")
    assert page.at.error
    assert not page.at.dataframe


def test_every_column_that_is_left_out_is_named_with_its_reason(app):
    a = np.random.default_rng(0).normal(size=40)
    names = [f"name {i}" for i in range(40)]
    content = table(No=range(1, 41), name=names, kind=["p", "q"] * 20, a=a, y=2 * a)
    text = app("dataset=upload", "many_features").upload(content).text
    assert "“No”. Row numbers" in text
    assert "“name”. There are 40 different texts" in text
    assert "“kind”. Text is used only" in text


def test_a_square_far_from_zero_arrives_and_is_reported_in_the_datas_units():
    chosen = {"squared": ("latitude",), "test": 0}
    experiment = Experiment.of("many_features", load("king-county"), chosen)
    run = experiment.run()
    frame = pd.get_dummies(load("king-county").frame, drop_first=True, dtype=float)
    x = np.c_[frame.drop(columns="price"), frame["latitude"] ** 2, np.ones(len(frame))]
    size = np.abs(x).max(axis=0)
    exact = np.linalg.lstsq(x / size, frame["price"])[0] / size
    assert run.converged_at < 300
    assert list(history(experiment, run).iloc[-1, 1:-1]) == approx(exact, rel=1e-4)


def test_the_square_of_a_year_is_found_from_a_start_in_the_datas_units(app):
    year = np.arange(1990, 2030)
    page = app("dataset=upload&squared=year", "many_features").upload(table(year=year, y=year**2))
    assert scores(page).loc["Gradient descent", "test R²"] == "1.000"
    experiment = page.type("Initial m", 3).tab.experiment
    assert experiment.weights(experiment.run().theta[0]) == approx([3, 3, 0], abs=1e-6)
