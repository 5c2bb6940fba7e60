"""How people spell gaps, numbers, units and dates.

The patterns run in Python on single cells and in Arrow on whole columns, so they keep to the
syntax that both share. All are matched against a whole cell, in any letter case.
"""

import re
from enum import Enum

GAP = (
    r"[-–—−?.*_…]+|n\.?/?[ad]\.?|-?nan|nat|<na>|null|none|nil|missing|unknown|no data|\\n|н/д"
    r"|k\.a\.|[-+−]?(?:inf|infinity|∞)|#(?:n/a|nv|н/д|name\?|[^ 0-9]+!|(?:div|дел)/[0-9]!|#+)"
)

FOOTNOTE_MARK = r" ?(?:[*†‡]+|\[[0-9a-z]\]|(?:±|\+/-) ?[0-9]+(?:[.,][0-9]+)?)"
LINKING_WORD = r"the|of|and|is|are|was|were|by|with|for|from|in|on|at|per|und|der|von|de|la|в|и"

RULE = r"[:+|]?[-=─+_]{3,}[:+|]?|:-+:?|-+:"

CURRENCY = (
    r"(?:us|[acrs]|au|ca|nz|hk|mx|nt)?\$|[€£¥￥₹₽₩₺₴₪₫₦₱฿¢]|usd|eur|gbp|chf|jpy|cny|inr|rub|cad"
    r"|aud|brl|pln|sek|nok|dkk|czk|rs\.?|rp\.?|kr\.?|zł|kč|руб\.?|р\.|грн\.?|元|円"
)
_MEASURE = (
    r"[kcmµμn]?m|[kmµμ]?g|[mµμn]?s|[mk]?[lvwj]|ma|k?wh|[kmg]?hz|[khm]?pa|[kmgt]b|k?cal|mol|bar"
    r"|h|hrs?|hours?|min|sec|days?|weeks?|months?|years?|yrs?|lbs?|oz|ft|in|mi|mph|mpg|hp|ha|pcs"
    r"|sq\.? ?(?:ft|m)|[°º] ?[cf]?|℃|℉|㎡|deg|ppm|кг|г|[скм]?м|шт\.?"
)
UNIT = rf"{CURRENCY}|(?:{_MEASURE})[²³23]?(?:/(?:{_MEASURE})[²³23]?)?"
SCALE = r"[%‰]|k|m|b|mn|bn|mio\.?|mln|thousand|million|billion|lakhs?|cr|тыс\.?|млн\.?|万"
"""Signs that change a number's size, so that a bare number beside them is not comparable."""

GROUP_SPACES = " '’\u00a0\u2009\u202f"
DIGITS = rf"[.,]?[0-9](?:[0-9.,{GROUP_SPACES}]*[0-9])?\.?"
EXPONENT = r"[ed][-+−]?[0-9]+"
SUFFIX = r"(?:[^0-9.,][^0-9]{0,14}?(?:[23]\)?)?)?"
_WHOLE = rf"[0-9]+|[1-9][0-9]{{0,2}}(?:[{GROUP_SPACES}][0-9]{{3}})+"
SPELLED_WITH = {  # by decimal mark; the pairs of digits are lakhs and crores
    ".": rf"(?:{_WHOLE}|[1-9](?:\d\d?)?(?:,\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})(?:\.\d*)?|\.\d+",
    ",": rf"(?:{_WHOLE}|[1-9](?:\d\d?)?(?:\.\d{{3}})+)(?:,\d*)?|,\d+",
}
_PREFIX = rf"[-+−–—－(='\"\s\xa0]*(?:(?:{CURRENCY}|%)[-+−–(\s\xa0]*)?"

MONTHS = (
    "jan january januar janvier enero ene январь января янв",
    "feb february februar février febrero февраль февраля фев",
    "mar march märz mär mrz mars marzo март марта мар",
    "apr april avril abril abr апрель апреля апр",
    "may mai mayo май мая",
    "jun june juni juin junio июнь июня июн",
    "jul july juli juillet julio июль июля июл",
    "aug august août agosto ago август августа авг",
    "sep sept september septembre septiembre сентябрь сентября сен",
    "oct october oktober okt octobre octubre октябрь октября окт",
    "nov november novembre noviembre ноябрь ноября ноя",
    "dec december dezember dez décembre diciembre dic декабрь декабря дек",
)
_MONTH = "|".join(" ".join(MONTHS).split())
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
TIME = (
    r"(?:(?:t|,? +)(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})"
    r"(?::(?P<second>[0-9]{2}(?:\.[0-9]+)?))? ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?"
    r"(?:(?:(?P<west>-)|\+)(?P<zone_hour>[0-9]{2}):?(?P<zone_minute>[0-9]{2})?)?)?"
)
_YEAR, _SHORT = r"[12][0-9]{3}", r"[0-9]{1,2}"
_ANY_YEAR, _DAY = rf"(?:{_YEAR}|[0-9]{{2}})", rf"{_SHORT}(?:st|nd|rd|th)?"
_DAYS = (
    rf"{_YEAR}[-/.]{_SHORT}[-/.]{_SHORT}",
    rf"{_SHORT}[-/.]{_SHORT}[-/.]{_ANY_YEAR}",
    rf"{_SHORT}\. {_SHORT}\. {_YEAR}",
    rf"{_YEAR}年{_SHORT}月(?:{_SHORT}日)?",
    rf"{_YEAR}[-/m]{_SHORT}|{_SHORT}[-/]{_YEAR}",
    rf"{_YEAR}[- ]?q[1-4]|q[1-4][- /]{_YEAR}",
    rf"(?:{_DAY}[-/. ]*)?(?:{_MONTH})[-/., ]*{_ANY_YEAR}",
    rf"(?:{_MONTH})[-/. ]+{_DAY}[-/, ]+{_ANY_YEAR}",
    rf"{_YEAR}[-/ ](?:{_MONTH})(?:[-/ ]{_SHORT})?",
)
DATE = f"{WEEKDAY}(?:{'|'.join(_DAYS)}){TIME}"

TOTAL = (
    r"(?:sub-?totals?\b.*|zwischensumme|sous-total|totals? .*|.* totals?|total[es]?|totaal|sum"
    r"|summe|suma|somme|gesamt(?:summe|ergebnis)?|insgesamt|razem|toplam|итого?|всего|сумма"
    r"|合计|合計|总计|[Σ∑]|all|overall) ?:?"
)
SUMMARY = (
    rf"{TOTAL}|(?:mean|average|avg\.?|median|min(?:imum)?|max(?:imum)?|count|std\.?|st\.? ?dev\.?"
    r"|sd|mittelwert|durchschnitt|moyenne|media|promedio|среднее|平均) ?:?"
)

_GAP = re.compile(f"{GAP}|{RULE}", re.IGNORECASE)
_DATE = re.compile(DATE, re.IGNORECASE)
_NUMBER = re.compile(
    f"{_PREFIX}{DIGITS.replace('0-9', '0-9０-９').replace('.,', '.,．，')}(?:{EXPONENT})?{SUFFIX}"
    f"(?:{FOOTNOTE_MARK})?",
    re.IGNORECASE,
)
_LONGEST_VALUE = 80

Kind = Enum("Kind", "EMPTY GAP NUMBER DATE TEXT")
VALUES = (Kind.NUMBER, Kind.DATE)


def is_plain(cell: str) -> bool:
    return cell.removeprefix("-").replace(".", "", 1).isdecimal()


def kind_of(cell: str) -> Kind:
    """What a cell looks like. A look is enough to find the table; reading it is stricter."""
    if not cell:
        return Kind.EMPTY
    if len(cell) > _LONGEST_VALUE:
        return Kind.TEXT
    if is_plain(cell):
        return Kind.NUMBER
    if _DATE.fullmatch(cell):
        return Kind.DATE
    if _NUMBER.fullmatch(cell):
        return Kind.NUMBER
    return Kind.GAP if _GAP.fullmatch(cell) else Kind.TEXT


def is_a(pattern: str, cell: str) -> bool:
    return re.fullmatch(pattern, cell, re.IGNORECASE) is not None
