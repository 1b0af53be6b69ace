"""Whether a posting's text offers visa sponsorship, and whether it offers help with relocation."""

from typing import Any

import polars as pl

from job_assets.normalize.vocabulary import BUILT_IN, Vocabularies


def sponsorship_columns(descriptions: pl.Series, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`visa_sponsorship`, `visa_evidence` and `has_relocation_package` for each description."""
    text = pl.col("text")
    evidence = pl.col("visa_evidence")
    refused = evidence.str.contains(r"(?i)\b(?:no|not|unable|without|cannot)\b|n't")
    sentences = pl.DataFrame({"text": descriptions.cast(pl.String)}).select(
        visa_evidence=text.str.extract(r"[^.\n]*[Vv]isa [Ss]ponsorship[^.\n]*", 0).str.strip_chars(),
        has_relocation_package=pl.when(text.str.contains("elocation (?:package|allowance)")).then(True),
    )
    verdict = pl.when(refused).then(pl.lit("no")).when(~refused).then(pl.lit("yes"))
    return sentences.select(verdict.alias("visa_sponsorship"), pl.all())


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    return sponsorship_columns(pl.Series([line]), vocabularies).row(0, named=True)
