import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from job_assets.parsers.company.company import company_columns, explain
from job_assets.parsers.vocabulary import Vocabularies


@pytest.mark.parametrize(
    ("expected", "names"),
    [
        (
            "fernwick-com-services",
            ["FERNWICK.COM SVCS LLC", "Fernwick Com Services, L.L.C.", "FERNWICK COM SERVICES LLC D"],
        ),
        ("quill-bank", ["The Quill Bank & Co", "QUILL BANK AND COMPANY", "Quill Bank, N.A.", "Quill Bank\n3.8"]),
        (
            "odmark-bygg",
            ["Ödmark Bygg AB (publ)", "ÖDMARK BYGG AKTIEBOLAG", "AB Ödmark Bygg", "Ödmark Bygg AB, Lager Syd"],
        ),
        ("lillkopings-kommun", ["Lillköpings kommun, Ekskolan", "LILLKÖPINGS KOMMUN"]),
        ("jq-marlows", ["J.Q. Marlow's", "J Q MARLOW S INC", "J&amp;Q Marlow’s®, a Fernwick company"]),
        ("weiss-sohne", ["Weiß & Söhne GmbH & Co. KG", "WEISS UND SOHNE G.m.b.H."]),
        ("quill-us", ["QUILL U S L L C", "Quill (U.S.), Inc. - Boston"]),
        ("雲丘", ["株式会社雲丘", "雲丘 株式会社", "㈱雲丘"]),
        ("ромашка", ["ООО «Ромашка»", "Ромашка, ООО"]),
        ("lotus-spa", ["Lotus Spa", "Lotus Spa Ltd"]),
        ("lotus", ["Lotus S.p.A.", "Lotus Pvt. Ltd.", "Lotus Sp. z o.o.", "Lotus (LTS)"]),
        ("university-of-quill-northgate", ["University of Quill, Northgate"]),
        ("ab-plumbing", ["AB Plumbing LLC", "A&B Plumbing"]),
        ("sinar-quill", ["PT. Sinar Quill Tbk", "S.C. Sinar Quill S.R.L.", "Sinar Quill, S. de R.L. de C.V."]),
        ("sas-institute", ["SAS Institute", "SAS INSTITUTE INC"]),
        ("quill-of-south-carolina", ["Quill of SC", "Quill of S.C., Inc.", "QUILL OF S CAROLINA"]),
        ("quill-of-as", ["Quill of AS"]),
        ("quill-capital-management", ["QUILL CAPTIAL MANAGMENT", "Quill Capital Mgmt Co a Delaware Corp"]),
        ("quill-payroll-services", ["Quill Payroll Service Corp", "Quill Payroll Services AG - New York Branch"]),
        (
            "fernwick-harbor-life-insurance",
            ["FERNWICK HARBOR LIFE INSURANCE COMP", "FERNWICK HARBOR LIFE INSURANCE COM"],
        ),
        ("quill-fund-i", ["Quill Fund I"]),
        ("en-quill", ["EN Quill"]),
        ("oquill-fils", ["O'Quill & Fils", "EURL O QUILL ET FILS"]),
        ("quill-dba-experts", ["Quill DBA Experts, Inc."]),
        ("limited", ["The Limited"]),
        (None, ["Confidential", "COMPANY CONFIDENTIAL", "Confidential - Retail", "n/a", "-1", " ", "???", None]),
    ],
)
def test_spellings_share_an_id(expected, names):
    assert company_columns(pl.Series(names))["company_id"].to_list() == [expected] * len(names)


@pytest.mark.parametrize("marker", ["DBA", "d/b/a", "D B A", "d.b.a.", "T/A", "t/as", "Trading as", "o/a"])
def test_trading_name_is_split_off(marker):
    assert company_columns(pl.Series([f" Quill  Ltd {marker} Ink Pot "])).row(0) == ("quill", "Quill Ltd", "Ink Pot")


def test_a_placeholder_has_no_name():
    assert explain("Confidential Company") == {"id": None, "name": None}


def test_overrides_join_names_and_add_placeholders():
    vocabularies = Vocabularies(
        {
            "company_aliases": pl.DataFrame({"name": ["Old Quill Inc"], "same_as": ["Quill Ltd"]}),
            "company_placeholders": pl.DataFrame({"name": ["A Secret Firm"]}),
        }
    )
    ids = company_columns(pl.Series(["OLD QUILL", "a secret firm"]), vocabularies)["company_id"]
    assert ids.to_list() == ["quill", None]


@given(st.lists(st.none() | st.text(max_size=30), max_size=4))
def test_an_id_depends_on_its_own_name_only(names):
    together = company_columns(pl.Series(names))
    assert together.dtypes == [pl.String] * 3
    assert together.rows() == [company_columns(pl.Series([name])).row(0) for name in names]
