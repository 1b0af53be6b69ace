from datetime import datetime
from zoneinfo import ZoneInfo

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.reading.dates import readings
from job_assets.reading.values import number


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["79,500.00", "1,234", "17.0", "1e3"], [79500, 1234, 17, 1000]),
        (["79.500,00", "1.234", "17,5", "9,00E+05"], [79500, 1234, 17.5, 900000]),
        (["85.000", "90,000", "7"], [85000, 90000, 7]),
        (["52.125", "17.5"], [52.125, 17.5]),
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
        ("9/28/12 2:05 PM", "2012-09-28 12:05"),
        ("24-Nov-17", "2017-11-24"),
        ("March 2021", None),
        ("7 hours ago", None),
        ("31/31/2020", None),
    ],
)
def test_dates_where_the_source_keeps_swedish_time(text, expected):
    assert readings(text, ZoneInfo("Europe/Stockholm"))[1] == (expected and datetime.fromisoformat(expected))


@given(st.text("0123456789/.-:, TZ+eEMarUTC", max_size=30) | st.text(max_size=30))
def test_any_text_is_a_plausible_date_or_none(text):
    assert all(moment is None or 1949 <= moment.year <= 2201 for moment in readings(text))
