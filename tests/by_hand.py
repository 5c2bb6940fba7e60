"""Redoes a blackboard as a student would: from the rounded numbers that it shows, and no others."""

import math
import re

_POWERS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")
_NUMBER = r"\d[\d,]*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴-⁹]+)?"
_FUNCTIONS = {"sqrt": math.sqrt, "sign": lambda x: math.copysign(1, x), "abs": abs}


def text_of(markup):
    return re.sub("<[^>]*>", "", markup.replace("&nbsp;", " ")).strip()


def read(text):
    return float(text.translate(_POWERS).replace("×10", "e"))


def rounding(text):
    """Half a unit of the last digit that a number is rounded to."""
    size = abs(read(text))
    shown = len(re.sub(r"\D", "", text.partition("×")[0].translate(_POWERS)).lstrip("0"))
    digits = max(shown, 4 if size < 1 or "×" in text else 5)
    # Channels travel as 32-bit floats.
    return size and 0.5 * 10.0 ** (math.floor(math.log10(size)) + 1 - digits) + 1e-7 * size


def assert_gives(sum_, result, noise=0.0):
    """The sum, worked out as written, is the result, to within the rounding of their numbers."""
    sum_ = text_of(sum_.replace("<sup>", "^(").replace("</sup>", ")"))
    texts, places = re.findall(_NUMBER, sum_), iter(range(99))
    code = re.sub(_NUMBER, lambda _: f"n[{next(places)}]", sum_)
    code = re.sub(r"√(n\[\d+\])", r"√(\1)", code)
    for sign, meaning in {"·": "*", "−": "-", "²": "**2", "^": "**", "√": "sqrt"}.items():
        code = code.replace(sign, meaning)
    numbers = [read(text) for text in texts]
    mine, slack = eval(code, {"n": numbers, **_FUNCTIONS}), rounding(result) + noise
    # The 1 and the β of 1 − βᵗ are exact.
    exact = {int(i) for pair in re.findall(r"n\[(\d+)\] - n\[(\d+)\]\*\*\(", code) for i in pair}
    for i in set(range(len(texts))) - exact:
        nudged = [*numbers[:i], numbers[i] + rounding(texts[i]), *numbers[i + 1 :]]
        slack += abs(eval(code, {"n": nudged, **_FUNCTIONS}) - mine)
    assert abs(mine - read(result)) <= 1.01 * slack, f"{sum_} is {mine}, not {result}"


def redo_board(markup):
    """Check each sum, and return the results in their order under each formula's first name."""
    assert "–" not in text_of(markup)
    assert "…" not in text_of(markup)
    results = {}
    for formula, sums in re.findall(r'de-formula"><div>(.*?)</div> <div>(.*?</div>)</div>', markup):
        if text_of(formula).endswith(","):  # m = 1, b = 2 is no sum.
            continue
        name = text_of(formula).split()[0]
        for worked in re.findall('de-worked">(.*?)</div>', sums):
            worked = re.sub("</?(?!sup)[a-z][^>]*>", "", worked)
            *working, result = re.sub(r"^(=|\S+:) ", "", worked).split(" = ")
            for sum_ in working:
                assert_gives(sum_, result)
            results.setdefault(name, []).append(result)
    return results


def read_table(markup):
    """The rows that are filled, and then the sums."""
    rows = [re.findall("<td>(.*?)</td>", row) for row in re.findall("<tr>(.*?)</tr>", markup)]
    return [cells for row in rows if (cells := [text_of(c) for c in row if text_of(c)])]
