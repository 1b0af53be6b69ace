import subprocess
import sys

import polars as pl

from job_assets.core.contracts import conformed, violations
from job_assets.core.model.postings import JOB_VACANCIES


def test_an_empty_column_breaks_a_rule_only_if_it_is_required():
    rows = conformed(pl.DataFrame({"workplace": ["remote", "moon", None]}), JOB_VACANCIES)
    broken = {column.name: mask.to_list() for column, _, mask in violations(rows, JOB_VACANCIES)}
    required = {column.name: [True] * 3 for column in JOB_VACANCIES.columns if column.required}
    assert broken == required | {"workplace": [False, True, False]}


def test_checking_rows_imports_no_pandas_and_leaves_it_importable():
    script = """if True:
        import sys, polars
        from job_assets.core.contracts import conformed, violations
        from job_assets.core.model.postings import JOB_VACANCIES
        assert violations(conformed(polars.DataFrame({"workplace": ["moon"]}), JOB_VACANCIES), JOB_VACANCIES)
        print({"pandas", "pyspark", "hypothesis"} & {*sys.modules})
        import pandas
    """
    assert subprocess.check_output([sys.executable, "-c", script]) == b"set()\n"
