from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from linreg_io import TableError, real_estate
from linreg_io.datasets import load
from linreg_io.results import Outcome, check_units, with_predictions
from linreg_ui.model import model_of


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
    page.mend()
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
    assert scores(page).loc["Gradient descent", "test MSE"] == "50.061"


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
        (lambda a, b: {"a": a, "again": a, "b": b, "y": a + b**2}, "“a” and “again” are collinear"),
        (
            lambda a, b: {"a": a, "b": b, "mix": 2 * a - b, "y": a * b},
            "“a”, “b” and “mix” are collinear",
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


def test_new_rows_get_a_prediction_or_a_reason():
    model = model_of(load("penguins"), {"features": ("flipper length", "sex"), "test": 0})
    new = pd.DataFrame({"Flipper length": [200, np.nan, 190], "sex": ["male", "male", "robot"]})
    result = with_predictions(Outcome.of(model.setup.run()), model.split.encoder, new)
    rows = load("penguins").frame.dropna(subset=["flipper length", "sex"])
    exact = LinearRegression().fit(
        np.c_[rows["flipper length"], rows["sex"] == "male"], rows["body mass"]
    )
    assert result["predicted body mass"][0] == approx(exact.predict([[200, 1]])[0], rel=1e-6)
    assert result["predicted body mass"][1:].isna().all()
    assert [bool(note) for note in result["note"]] == [False, True, True]


def test_new_rows_in_another_unit_are_refused():
    encoder = model_of(load("penguins"), {}).split.encoder
    check_units(encoder, {"bill depth": "mm"}, {"Bill depth": "mm", "other": "kg"})
    with pytest.raises(TableError, match="in cm here"):
        check_units(encoder, {"bill depth": "mm"}, {"Bill depth": "cm"})
