from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.core.errors import InputError
from job_assets.ingest.periods import Period
from job_assets.ingest.reading.dates import DateOrder, DateOrders, readings
from job_assets.ingest.reading.values import moments, number


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["79,500.00", "1,234", "17.0", "1e3"], [79500, 1234, 17, 1000]),
        (["79.500,00", "1.234", "17,5", "9,00E+05"], [79500, 1234, 17.5, 900000]),
        (["85.000", "90,000", "7"], [85000, 90000, 7]),
        (["52.125", "17.5"], [52.125, 17.5]),
        (["85.000", "15.50", "72.125"], [85000, 15.5, 72125]),
        (["85,000", "15,5"], [85000, 15.5]),
        (["15.500", "0.750"], [15.5, 0.75]),
        (["$ 1 200", "12,34,567", "1'000"], [1200, 1234567, 1000]),
        (["soon", "1.2.3", "inf", "", None], [None] * 5),
    ],
)
def test_numbers(cells, expected):
    assert number(pl.Series(cells, dtype=pl.String), pl.Series(["one input"] * len(cells))).to_list() == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Thu Dec 24 14:20:42 UTC 2020", "2020-12-24 14:20:42"),
        ("Fri, 05 Feb 2016 19:07:58 Z", "2016-02-05 19:07:58"),
        ("2026-03-01T09:00:00-05:00", "2026-03-01 14:00"),
        ("2023-06-30T23:49:30", "2023-06-30 21:49:30"),
        ("Tue Mar 05 2024 23:30:00 GMT+0100 (Central European Standard Time)", "2024-03-05 22:30"),
        ("2017-11-24", "2017-11-24"),
        ("1712345465", "2024-04-05 19:31:05"),
        ("42914.0", "2017-06-28"),
        ("20240131", "2024-01-31"),
        ("Freitag, 8. März 2024", "2024-03-08"),
        ("1er août 2024", "2024-08-01"),
        ("8 de diciembre de 2024", "2024-12-08"),
        ("8 мая 2024 г.", "2024-05-08"),
        ("9/28/12 2:05 PM", "2012-09-28 12:05"),
        ("24-Nov-17", "2017-11-24"),
        ("March 2021", None),
        ("7 hours ago", None),
        ("31/31/2020", None),
    ],
)
def test_dates_where_the_source_keeps_swedish_time(text, expected):
    assert readings(text, ZoneInfo("Europe/Stockholm"))[1] == (expected and datetime.fromisoformat(expected))


def days(cells, given=None):
    orders = DateOrders({"input": DateOrder(given)} if given else {}, None)
    read = moments(pl.DataFrame({"day": cells}), pl.Series(["input"] * len(cells)), UTC, orders)
    return read["day"].dt.to_string("%F").to_list()


@pytest.mark.parametrize(
    ("cells", "given", "expected"),
    [
        (["03/04/2026", "01/13/2026"], "day-first", ["2026-04-03", "2026-01-13"]),
        (["03 04 2026", "25 04 2026"], None, ["2026-04-03", "2026-04-25"]),
        (["Fri 03/04/2026", "9:30 25/04/2026"], None, ["2026-04-03", "2026-04-25"]),
        (["26-03-15"], "year-first", ["2026-03-15"]),
        (["26-03-15"], "day-first", ["2015-03-26"]),
        (["26-03-15", "26-04-02"], None, ["2026-03-15", "2026-04-02"]),
        (["26/03/15", "26/04/02"], None, ["2026-03-15", "2026-04-02"]),
        (["15-03-26", "02-04-26"], None, ["2026-03-15", "2026-04-02"]),
        (["01-03-15", "01-13-22"], None, ["2015-01-03", "2022-01-13"]),
        (["25/03/24"], None, ["2024-03-25"]),
        (["03.04.26", "2026-05-06", "soon"], None, ["2026-04-03", "2026-05-06", None]),
    ],
)
def test_the_order_of_dates(cells, given, expected):
    assert days(cells, given) == expected


@pytest.mark.parametrize(
    ("cell", "orders"),
    [("03 04 2026", "month-first"), ("Fri 03/04/2026", "month-first"), ("26-03-15", "year-first")],
)
def test_a_date_that_nothing_settles_is_not_guessed(cell, orders):
    with pytest.raises(InputError, match=f"--date-order day-first or --date-order {orders}"):
        days([cell])


@pytest.mark.parametrize(
    ("name", "year"),
    [
        ("uk_sponsors_first_2000.csv", None),
        ("sponsors_2000_rows_2024.csv", "2024"),
        ("sponsors-2000.csv", None),
        ("first 2020 of 2019.csv", "2019"),
        ("3fa85f64-2013-4562-b3fc-2c963f66afa6.csv", None),
        ("9b2013fe77c0aa41.csv", None),
        ("H1B_FY2000.csv", "2000"),
        ("2018q4_positive.csv", "2018"),
    ],
)
def test_a_count_or_a_hash_in_a_name_is_no_year(name, year):
    assert Period.YEAR.key_in_name(name) == year


@given(st.text("0123456789/.-:, TZ+eEMarUTC", max_size=30) | st.text(max_size=30))
def test_any_text_is_a_plausible_date_or_none(text):
    assert all(moment is None or 1949 <= moment.year <= 2201 for moment in readings(text))
