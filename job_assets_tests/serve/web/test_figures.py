import json

from job_assets.serve.search.names import Names
from job_assets.serve.web.figures import Chart, figure


def test_an_index_that_starts_again_is_not_drawn_as_a_fall():
    months = {"2024-01": (100, None), "2024-02": (150, 50), "2024-03": (100, None), "2024-04": (110, 10)}
    rows = [{"month": month, "index": index, "change_percent": change} for month, (index, change) in months.items()]
    drawn = figure(Chart("New openings", "lines", "month", ("index",)), rows, Names())
    assert json.loads(drawn.drawing)["restarts"] == [True, False, True, False]


def test_a_note_says_which_figures_are_not_the_markets_and_how_to_see_the_withheld():
    def note(*caveats):
        rows = [{"title": "Baker", "openings": 3, "caveat": caveat} for caveat in caveats]
        return figure(Chart("Pay", "bars", "title"), rows, Names()).chart.note

    assert note(None, "one employer") == "From one employer, so not the market’s: 1 of 2 rows."
    assert note("small sample").endswith("1 of 1 row. A lower least sample shows them.")


def test_a_note_speaks_of_pay_only_where_pay_is_drawn():
    def note(column):
        rows, chart = [{"title": "Baker", column: 3}], Chart("Pay", "bars", "title", (column,))
        return figure(chart, rows, Names(), {"constant_dollars": 2020}).chart.note

    assert (note("openings"), note("median_yearly_usd")) == ("", "Pay is at the US prices of 2020.")
