import socket
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from uuid import uuid4

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from linreg_io import TableError, read_table, real_estate
from linreg_io.datasets import load
from linreg_io.prepare.features import build, split
from linreg_io.real_estate import download, recognise

OK = b"HTTP/1.0 200 OK\r\n\r\n"
MISSING = b"HTTP/1.0 404 Not Found\r\n\r\n"


@pytest.fixture
def csv(reference):
    return (reference / "Real estate.csv").read_bytes()


@pytest.fixture(autouse=True)
def serve(monkeypatch):
    """Points URL at a loopback server. `serve(*replies)` queues raw replies, one per request."""
    queue, tails, done = [], [], Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(OSError):
                self.wfile.write(queue.pop(0))
                while tails and not done.wait(0.02):
                    self.wfile.write(tails[0])

    def serve(*replies, drip=None):
        queue.extend(replies)
        tails.extend([] if drip is None else [drip])
        return queue

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        # Ports are reused, and downloads are cached by address.
        monkeypatch.setattr(real_estate, "URL", f"http://127.0.0.1:{server.server_port}/{uuid4()}")
        yield serve
        done.set()
        server.shutdown()


def assert_fails(cause, url=None):
    with pytest.raises(TableError, match=f"{cause}.*upload the file"):
        download(url)


def test_the_download_gives_the_textbook_errors(serve, csv):
    serve(OK + csv)
    dataset = download()
    matrix = build(dataset.frame, recognise(dataset.frame))
    train, test = split(len(matrix.y), 0.3, seed=100)
    model = LinearRegression().fit(matrix.x[train], matrix.y[train])
    squares = (model.predict(matrix.x) - matrix.y) ** 2
    assert (dataset.key, dataset.features) == ("real-estate", matrix.encoder.names)
    assert [squares[train].mean(), squares[test].mean()] == pytest.approx([90.007035, 49.200589])


def test_a_success_is_cached_and_a_failure_is_not(serve, csv):
    unsent = serve(MISSING, OK + csv, MISSING)
    assert_fails("error 404")
    assert download() is download()
    assert unsent == [MISSING]


@pytest.mark.parametrize(
    ("start", "drip"),
    [(b"", b""), (b"HTTP/1.0 200 OK\r\nServer: ", b"a"), (OK, b"1")],
    ids=["silence", "dripping header", "dripping body"],
)
def test_a_slow_server_meets_the_deadline(serve, monkeypatch, start, drip):
    monkeypatch.setattr(real_estate, "DEADLINE_SECONDS", 0.3)
    serve(start, drip=drip)
    assert_fails("more than 0.3 seconds")


def test_an_endless_reply_meets_the_size_cap(serve):
    serve(OK, drip=b"1,2\n" * 100_000)
    assert_fails("larger than 1 MB")


@pytest.mark.parametrize(
    "reply",
    [b"", b"hello\r\n", OK, OK + bytes(range(256)), OK + b"<p>Sign in</p>", OK + b"a,b\n1,2\n3,4"],
    ids=["nothing", "not http", "empty", "binary", "web page", "another table"],
)
def test_a_garbled_reply_is_refused(serve, reply):
    serve(reply)
    assert_fails("The reply")


def test_a_reply_cut_inside_its_last_number_is_refused(serve, csv):
    serve(b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n" % len(csv) + csv.rstrip()[:-2])
    assert_fails("cut short")


def test_a_server_that_is_down_is_explained():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        assert_fails("could not be reached", f"http://127.0.0.1:{bound.getsockname()[1]}/")


@pytest.mark.parametrize("name", ["Real estate.csv", "Real estate valuation data set.xlsx"])
def test_uploads_are_recognised(reference, name):
    frame = read_table((reference / name).read_bytes()).frame
    design = recognise(frame)
    assert [feature[:2] for feature in design.features] == ["X1", "X2", "X3", "X4", "X5", "X6"]
    assert design.target == "Y house price of unit area"


def test_spelling_of_the_names_and_the_row_number_do_not_matter(csv):
    frame = read_table(csv).frame.drop(columns="No")
    frame = frame.rename(columns=lambda name: name.upper().replace(" ", "_"))
    assert recognise(frame).features == tuple(frame.columns[:6])


def test_other_tables_are_not_recognised(csv):
    frame = read_table(csv).frame
    assert recognise(frame.iloc[:-1]) is None
    assert recognise(frame.drop(columns="X5 latitude")) is None
    assert recognise(frame.replace(37.9, np.nan)) is None
    assert recognise(load("diabetes").frame.iloc[:414]) is None
