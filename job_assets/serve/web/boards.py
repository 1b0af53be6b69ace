"""The dashboards: which reports they show, and how. No other report can be run from the web."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from job_assets.serve.web.figures import QUARTILES, Chart
from job_assets.warehouse.reports import Report, report_named


@dataclass(frozen=True)
class Panel:
    report_name: str
    chart: Chart
    fixed: Mapping[str, object] = field(default_factory=dict)

    @property
    def report(self) -> Report:
        return report_named(self.report_name)

    def arguments(self, filters: Mapping[str, object]) -> dict[str, Any]:
        """A filter that the report has no parameter for does not apply to it."""
        taken = {parameter.name for parameter in self.report.parameters}
        return self.report.arguments({name: filters[name] for name in taken & filters.keys()} | dict(self.fixed))


@dataclass(frozen=True)
class Board:
    title: str
    summary: str
    panels: tuple[Panel, ...]  # the first holds the totals, and its first value is zero if nothing is loaded
    lacking: str
    fill_with: str
    filters: tuple[str, ...] = ()
    credit: str = ""


_NO_PAY = "No posting here gives the employer’s own figure for pay."
_PAY_NOTE = "Median and middle half of (n) offers, in US dollars a year."

MARKET = Board(
    "Market",
    "Who is hiring, for which skills, where, and at what pay. A cross-posted opening counts once.",
    (
        Panel(
            "market-summary",
            Chart("Totals", "totals", values=("openings", "open_now", "employers", "median_pay_usd", "remote_percent")),
        ),
        Panel(
            "jobs-by-city",
            Chart(
                "Where the jobs are",
                "map",
                "city",
                is_wide=True,
                note="Openings by city, for up to 300 cities.",
            ),
            {"top": 300},
        ),
        Panel("top-skills", Chart("Skills in demand", "bars", "tag", note="Openings that ask for each."), {"top": 12}),
        Panel("hiring-companies", Chart("Top employers", "bars", "company", note="By openings."), {"top": 12}),
        Panel(
            "pay-by-title",
            Chart("Pay by title", "ranges", "title", QUARTILES, note=_PAY_NOTE, lacking=_NO_PAY),
            {"top": 10},
        ),
        Panel(
            "pay-by-place",
            Chart("Pay by city", "ranges", "city", QUARTILES, note=_PAY_NOTE, lacking=_NO_PAY),
            {"top": 10},
        ),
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
                note="Openings of any date, against surveyed developers.",
                lacking="This needs a Stack Overflow survey and postings from the same country.",
                fill_with="job-assets load survey_results_public.csv",
            ),
            {"top": 8},
        ),
        Panel(
            "jobs-by-month",
            Chart(
                "Openings over time",
                "columns",
                "month",
                is_wide=True,
                note="By date of publication. It reflects which sources are loaded as well as the market.",
            ),
        ),
    ),
    "No postings are loaded",
    "job-assets load postings.csv",
    filters=("country", "days"),
    credit="Places are from GeoNames (CC BY 4.0). Developers are from the Stack Overflow Developer Survey (ODbL).",
)

_NO_FILINGS = "No certified filing is loaded for this year."
_FILED = ("certified_filings",)
_WAGE_NOTE = "Median and middle half of (n) certified filings, in US dollars a year."

VISAS = Board(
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
            "registered-sponsors",
            Chart(
                "Most approvals in one year",
                "bars",
                "employer",
                ("approvals",),
                note="H-1B petitions and Canadian LMIA positions, in any year of the registers.",
                lacking="No register of approvals is loaded.",
                fill_with="job-assets load h1b_datahubexport-2023.csv",
            ),
            {"top": 10, "year": None},
        ),
    ),
    "No visa filings or registers are loaded",
    "job-assets load LCA_Disclosure_Data_FY2024_Q4.xlsx",
    filters=("year",),
    credit="From the US Department of Labor, USCIS, and the Government of Canada (Open Government Licence – Canada).",
)

HIRING = Board(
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

BOARDS = {"market": MARKET, "visas": VISAS, "hiring": HIRING}
