"""Reads a column of dates and times, as a platform wrote them or a spreadsheet rewrote them."""

import re
from collections.abc import Collection
from datetime import datetime

from dateutil import parser

_DAY_OR_MONTH_FIRST = re.compile(r"\b(?<![-/.:])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)\b")


def read_times(cells: Collection[str]) -> dict[str, datetime]:
    """Gives the time of each cell that is whole and can mean only one.

    Whether 03/06/2027 begins with the day is settled by the other cells, or not at all.
    """
    dates = {cell: date for cell in cells if (date := _DAY_OR_MONTH_FIRST.search(cell))}
    orders = {True for date in dates.values() if int(date[1]) > 12 or date[2] == "."}
    orders |= {False for date in dates.values() if int(date[3]) > 12}
    times = {}
    for cell in cells:
        date = dates.get(cell)
        if date and date[2] == "-" and len(date[4]) == 2:
            continue  # 27-03-06 may begin with the year, too.
        day_first = (orders or {True, False}) if date else {False}
        # What a cell leaves out comes from the default, so two defaults then disagree.
        defaults = datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1)
        readings = {_parsed(cell, order, default) for order in day_first for default in defaults}
        if len(readings) == 1 and (time := readings.pop()):
            times[cell] = time
    return times


def _parsed(cell: str, day_first: bool, default: datetime) -> datetime | None:
    try:
        return parser.parse(" ".join(cell.split()), default=default, dayfirst=day_first)
    except (ValueError, OverflowError):
        return None
