"""A random table in a random form comes back as it was, or the reader asks."""

import csv
import io
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from linreg_io import ReadOptions, TableError, read_table

NAMES = ["x", "y", "Größe", "floor area", "Price, net", "cost of living", "t (s)", "PM2.5", "n"]
LABELS = ["Oslo", "New York", "Isle of Man", "B2", "Smith, J.", "O'Hare", "Max", '5" disk']
ABOVE = ["Lab 3, group 2", "# made on 2024-01-05 by Ann", "Results of the second survey."]
BELOW = ["Source: census of 2020", "Note: 100 50", "* 3 of 40 are estimates", "# end"]


def random_column(random, rows):
    size, places = 10 ** random.randint(0, 6), random.choice([0, 0, 1, 2, 3])
    low = random.choice([0, 0.3, -1])
    values = [round(random.uniform(low, 1) * size, places) + 0.0 for _ in range(rows)]
    return sorted(values) if random.random() < 0.2 else values, places


def random_file(seed):
    """The bytes, the numbers and names in them, and the true answer to each question."""
    random = Random(seed)
    separator, decimal = random.choice(",;\t| "), random.choice("..,")
    rows, width = random.choice([4, 6, 12, 40, 350]), random.randint(2, 5)
    columns = [random_column(random, rows) for _ in range(width)]
    values = np.array([column for column, _ in columns]).T
    # Without a second mark in sight, the documented customs decide what 1,234 is.
    grouping = "," if random.random() < 0.3 and {2} & {p for _, p in columns} else ""
    if (separator, decimal) == (",", ",") and not {1, 2} & {p for _, p in columns}:
        decimal = "."
    marks = str.maketrans(".,", ",." if decimal == "," else ".,")
    units = [random.choice(["{}"] * 6 + ["{}%", "€{}", "{}kg"]) for _ in columns]
    cells = [
        [
            units[i].format(f"{v:{grouping}.{columns[i][1]}f}".translate(marks))
            for i, v in enumerate(row)
        ]
        for row in values
    ]
    if rows > 4 and random.random() < 0.3:
        row, column = random.randrange(1, rows), random.randrange(width)
        cells[row][column] = random.choice(["?", "NA", "-"] + [""] * (separator != " "))
        values[row, column] = np.nan
    names = random.sample(NAMES, width) if random.random() < 0.8 else None
    table = [names, *cells] if names else cells
    if random.random() < 0.4:
        place, labels = (
            random.randint(0, width),
            ["name"] * bool(names) + random.choices(LABELS, k=rows),
        )
        table = [
            [*row[:place], label, *row[place:]] for row, label in zip(table, labels, strict=True)
        ]

    if separator == " ":
        lines = ["".join(f"{cell:>18}" for cell in row) for row in table]
    else:
        quoting = random.choice([csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL])
        csv.writer(file := io.StringIO(), delimiter=separator, quoting=quoting).writerows(table)
        lines = file.getvalue().splitlines()
    if random.random() < 0.2:
        lines.insert(random.randint(2, len(lines)), "")
    if random.random() < 0.3:
        lines[:0] = [random.choice(ABOVE), *[""] * random.randint(not names, 1)]
    if random.random() < 0.2:
        lines += ["", random.choice(BELOW)]
    text = random.choice(["\n", "\r\n", "\r"]).join(lines)
    truth = {"decimal": decimal, "one_column": False, "same_table": True, "wrapped": False}
    return text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"])), values, names, truth


def read_answering(data, truth):
    options = ReadOptions()
    while True:
        try:
            table = read_table(data, options)
            if not table.questions:
                return table
            question = table.questions[0]
        except TableError as error:
            if not error.questions:
                raise
            question = error.questions[0]
        assert getattr(options, question.option) is None
        options = replace(options, **{question.option: truth[question.option]})


@pytest.mark.parametrize("seed", range(150))
def test_random_table_in_a_random_form_comes_back(seed):
    data, values, names, truth = random_file(seed)
    numbers = read_answering(data, truth).frame.select_dtypes("float64")
    np.testing.assert_array_equal(numbers, values)
    assert list(numbers) == names or (not names and numbers.columns.str.startswith("Column").all())
