import pytest

from job_assets.targets.ddl import scripts


@pytest.mark.parametrize("engine", ["postgresql", "redshift"])
def test_the_ddl_in_sql_is_that_of_the_model(engine):
    ((path, text),) = [(path, text) for path, text in scripts().items() if path.parent.name == engine]
    is_current = path.read_text(encoding="utf-8") == text
    assert is_current, "Rewrite it with: python -m job_assets.targets.ddl"
