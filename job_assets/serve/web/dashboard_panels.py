"""The dashboards: which reports they show, and how. No other report can be run from the web."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from job_assets.serve.web.figures import QUARTILES, Chart
from job_assets.warehouse.report_parameters import FILTERS, SHARED, Parameter
from job_assets.warehouse.reports import Report, report_named


@dataclass(frozen=True)
class Panel:
    report_name: str
    chart: Chart
    fixed: Mapping[str, object] = field(default_factory=dict)

    @property
    def report(self) -> Report:
        return report_named(self.report_name)

    def given(self, filters: Mapping[str, object]) -> dict[str, object]:
        """A filter that the report has no parameter for does not apply to it."""
        taken = {parameter.name for parameter in self.report.parameters}
        return {name: filters[name] for name in taken & filters.keys()} | dict(self.fixed)


@dataclass(frozen=True)
class Dashboard:
    title: str
    summary: str
    panels: tuple[Panel, ...]  # the first holds the totals, and its first value is zero if nothing is loaded
    lacking: str
    fill_with: str
    filters: tuple[Parameter, ...] = ()
    credit: str = ""


# Parameters that only addresses have. They stand for `since` and `until`.
PERIODS = (
    Parameter("days", "integer", None, "published in this many past days"),
    Parameter("year", "integer", None, "published in this year"),
)
_OF_POSTINGS = (*FILTERS, *SHARED["money"], *SHARED["estimates"], *SHARED["min_sample"], *SHARED["uncapped"], *PERIODS)
_OF_FILINGS = (*SHARED["year"], *SHARED["filings"], *SHARED["money"], *SHARED["min_sample"])

_NO_PAY = "No posting here gives the employer’s own figure for pay."
_NO_PANEL = "This needs a source that covers two periods in a row: a board that is read again, or a file of months."
_PAY_NOTE = "Yearly pay: the middle half, and the median with its 95% interval. Offers are counted in brackets."
_SAMPLED = ("openings_in_sample",)
_INTERVAL = ("median_low_usd", "median_high_usd")
_LIKE_FOR_LIKE = "Only sources that cover both periods are compared, so a new one is not growth."


def _of_postings(title: str, summary: str, totals: tuple[str, ...], *panels: Panel, credit: str = "") -> Dashboard:
    summed = Panel("market-summary", Chart("Totals", "totals", values=totals))
    lacking, fill_with = "No postings are loaded", "job-assets load postings.csv"
    return Dashboard(title, summary, (summed, *panels), lacking, fill_with, _OF_POSTINGS, credit)


def _pay(report_name: str, title: str, label: str, top: int = 10, **more: Any) -> Panel:
    chart = Chart(title, "ranges", label, QUARTILES, note=_PAY_NOTE, lacking=_NO_PAY, interval=_INTERVAL, **more)
    return Panel(report_name, chart, {"top": top})


MARKET = _of_postings(
    "Market",
    "Who is hiring, for which skills, where, and at what pay. A cross-posted opening counts once.",
    ("openings", "open_now", "employers", "median_pay_usd", "remote_percent"),
    Panel(
        "jobs-by-city",
        Chart("Where the jobs are", "map", "city", is_wide=True, note="Openings by city, for up to 300 cities."),
        {"top": 300},
    ),
    Panel(
        "top-skills",
        Chart("Skills in demand", "bars", "tag", _SAMPLED, note="Openings that ask for each."),
        {"top": 12},
    ),
    Panel(
        "skills-together",
        Chart(
            "Skills that go together",
            "bars",
            "tag",
            _SAMPLED,
            second_label="other_tag",
            note="Openings that ask for both.",
        ),
        {"top": 12},
    ),
    _pay("pay-by-title", "Pay by title", "title"),
    _pay("pay-by-place", "Pay by city", "city"),
    Panel("hiring-companies", Chart("Top employers", "bars", "company", note="By openings."), {"top": 10}),
    Panel(
        "jobs-by-sector",
        Chart(
            "Sectors",
            "bars",
            "sector",
            note="Openings, in the sources’ own words.",
            lacking="No posting here names a sector.",
        ),
        {"top": 10},
    ),
    Panel(
        "supply-demand",
        Chart(
            "Supply against demand",
            "bars",
            "name",
            ("openings_percent", "developers_percent"),
            note="Openings against surveyed developers.",
            lacking="This needs a Stack Overflow survey and postings from the same country and year.",
            fill_with="job-assets load survey_results_public.csv",
        ),
        {"top": 8},
    ),
    Panel(
        "jobs-by-month",
        Chart(
            "Openings by month",
            "columns",
            "month",
            note="By date of publication. This reflects which sources are loaded; Trends corrects for that.",
        ),
    ),
    credit="Places are from GeoNames (CC BY 4.0). Developers are from the Stack Overflow Developer Survey (ODbL).",
)

PAY = _of_postings(
    "Pay",
    "What employers offer. A large employer’s weight is capped, and a figure that rests on too little is withheld.",
    ("openings", "pay_known_percent", "p25_yearly_usd", "median_pay_usd", "p75_yearly_usd"),
    _pay(
        "pay-by-occupation", "Pay by occupation and seniority", "occupation", 16, second_label="seniority", is_wide=True
    ),
    Panel(
        "pay-by-skill",
        Chart(
            "What a skill adds",
            "bars",
            "tag",
            ("premium_percent",),
            note="Against other offers of the same occupation, country and year, with a 95% interval.",
            lacking=_NO_PAY,
            interval=("premium_low_percent", "premium_high_percent"),
        ),
        {"top": 12},
    ),
    Panel(
        "pay-transparency",
        Chart("Who states pay", "bars", "subject", ("percent",), note="The share of openings that give a figure."),
        {"top": 12},
    ),
    credit="Exchange rates: European Central Bank. Consumer prices: US Bureau of Labor Statistics.",
)

_FIELDS = ("date", "employer", "place", "whole_text", "skills", "pay", "workplace", "seniority", "occupation")

TRENDS = _of_postings(
    "Trends",
    f"How the market moves. {_LIKE_FOR_LIKE}",
    ("openings", "open_now", "undated_openings", "employers"),
    Panel(
        "open-jobs",
        Chart(
            "Open jobs",
            "lines",
            "day",
            ("like_for_like_index",),
            note="An index of the jobs that were open on each day, from 100.",
            lacking="This needs a board that has been read on more than one day.",
            fill_with="job-assets refresh",
        ),
    ),
    Panel(
        "jobs-by-month",
        Chart(
            "New openings",
            "lines",
            "month",
            ("like_for_like_index",),
            note="An index of the openings published in each month’s first four weeks, from 100.",
            lacking=_NO_PANEL,
        ),
    ),
    Panel(
        "skill-trends",
        Chart(
            "Rising and falling skills",
            "bars",
            "tag",
            ("change_points",),
            note="The change in each skill’s share, in points. A faint bar may be chance.",
            lacking=_NO_PANEL,
        ),
        {"top": 6},
    ),
    Panel(
        "remote-share",
        Chart(
            "Remote work",
            "lines",
            "subject",
            ("percent", "like_for_like_percent"),
            note="The share of each month’s openings that are fully remote.",
            lacking="No posting here has a date.",
        ),
    ),
    Panel(
        "time-open",
        Chart(
            "How long jobs stay open",
            "ranges",
            "subject",
            ("p25_days", "median_days", "p75_days"),
            note="The middle half, and the median with its 95% interval. Jobs still open count too.",
            is_wide=True,
            lacking="This needs a board that has been read until some of its jobs closed.",
            interval=("median_low_days", "median_high_days"),
        ),
        {"by": "occupation", "top": 8},
    ),
    Panel(
        "coverage",
        Chart(
            "What each source gives",
            "grid",
            "source",
            tuple(f"{name}_percent" for name in _FIELDS),
            note="The share of its postings that has each field, by year of publication.",
            is_wide=True,
            second_label="period",
        ),
    ),
)

_NO_FILINGS = "No certified filing is loaded for this year."
_FILED = ("certified_filings",)
_WAGE_NOTE = "The middle half, and the median with its 95% interval. Certified filings are counted in brackets."

VISAS = Dashboard(
    "Visas",
    "Who files to sponsor foreign workers, for what, and where. A certified filing is not a granted visa.",
    (
        Panel(
            "visa-summary",
            Chart("Totals", "totals", values=("filings", "certified_percent", "employers", "median_filed_wage_usd")),
        ),
        Panel(
            "visa-occupations",
            Chart("Top occupations", "bars", "occupation", _FILED, note="Certified filings.", lacking=_NO_FILINGS),
        ),
        Panel(
            "visa-states",
            Chart("Top states", "bars", "state", _FILED, note="Certified filings by worksite.", lacking=_NO_FILINGS),
        ),
        Panel(
            "top-sponsors",
            Chart(
                "Top sponsors",
                "bars",
                "employer",
                _FILED,
                note="Certified filings by legal entity.",
                lacking=_NO_FILINGS,
            ),
            {"top": 10},
        ),
        Panel(
            "visa-wages",
            Chart(
                "Filed wages",
                "ranges",
                "subject",
                QUARTILES,
                note=_WAGE_NOTE,
                lacking="The filings of this year that are loaded give no wages by occupation.",
                interval=_INTERVAL,
            ),
            {"top": 10},
        ),
        Panel(
            "visa-years",
            Chart(
                "Filings by fiscal year",
                "columns",
                "fiscal_year",
                ("filings", *_FILED),
                note="Every year that is loaded, in whole or in part.",
            ),
        ),
        Panel(
            "sponsor-trends",
            Chart(
                "Change in certified filings",
                "columns",
                "fiscal_year",
                ("change_percent",),
                note="Against the same months of the year before. It holds only if those are loaded in whole.",
                lacking="This needs filings from the same months of two years in a row, loaded in like measure.",
            ),
        ),
        Panel(
            "registered-sponsors",
            Chart(
                "Most approvals in one year",
                "bars",
                "employer",
                ("approvals",),
                note="H-1B petitions and Canadian LMIA positions, in any year, state and occupation.",
                lacking="No register of approvals is loaded.",
                fill_with="job-assets load h1b_datahubexport-2023.csv",
            ),
            {"top": 10, "year": None},
        ),
    ),
    "No visa filings or registers are loaded",
    "job-assets fetch visas",
    filters=_OF_FILINGS,
    credit="From the US Department of Labor, USCIS, and the Government of Canada (Open Government Licence – Canada).",
)

HIRING = Dashboard(
    "Hiring",
    "Your own funnel, from applications to hires. Only totals are shown, never a candidate.",
    (
        Panel("hire-rate", Chart("Totals", "totals", values=("applications", "hires", "hire_rate_percent"))),
        Panel("hires-by-year", Chart("Hires by year", "columns", "year", ("hires",))),
        Panel("hire-rate-by-year", Chart("Hire rate by year", "lines", "year", ("hire_rate_percent",))),
        Panel("hires-by-seniority", Chart("Hires by seniority", "bars", "seniority", ("hires",))),
        Panel(
            "hires-by-country",
            Chart(
                "Hires by country",
                "lines",
                "year",
                ("hires",),
                "country",
                lacking="Nobody applied from the USA, Brazil, Colombia or Ecuador.",
            ),
        ),
        Panel("hires-by-technology", Chart("Hires by technology", "bars", "technology", ("hires",), is_wide=True)),
    ),
    "No applications are loaded",
    "job-assets load candidates.csv",
)

DASHBOARDS = {"market": MARKET, "pay": PAY, "trends": TRENDS, "visas": VISAS, "hiring": HIRING}
