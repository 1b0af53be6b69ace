import pytest

from job_assets.ingest.reading.document import Document
from job_assets.storage.raw import read_inputs

HEADER = "title,company,location\n"


@pytest.mark.parametrize("english_rows", [0, 5000])
@pytest.mark.parametrize(
    ("encoding", "row"),
    [
        ("cp1250", "Główny księgowy,Żabka Polska,Łódź"),
        ("cp1251", "Главный бухгалтер,Чайник,Москва"),
        ("cp1252", "Développeur,Société Théière,Orléans"),
        ("cp1252", "Chef – £30k,Teapot’s,London"),
        ("shift_jis", "経理事務,株式会社山田,大阪市"),
        ("gbk", "软件工程师,茶壶科技,深圳"),
        ("mac_roman", "Sjuksköterska,Åkesson Bygg AB,Malmö"),
        ("utf-16", "软件工程师,茶壶科技,上海"),
        ("utf-16-le", "Bäcker,Müller GmbH,Köln"),
        ("utf-8", "Bäcker,Müller GmbH,Köln"),
    ],
)
def test_the_encoding_is_found_from_one_row(tmp_path, encoding, row, english_rows):
    text = HEADER + "Data Engineer,Teapot Dynamo,London\n" * english_rows + row
    (tmp_path / "jobs.csv").write_bytes(text.encode(encoding))
    assert Document(tmp_path / "jobs.csv").text == text


def test_the_real_canadian_lists_keep_their_accents(shared):
    assert "QUÉBEC" in Document(shared / "data/people/canada-lmia/tfwp_2019q4_negative_en.csv").text
    assert "Pêcherie" in Document(shared / "data/people/canada-lmia/2018q4_positive_en.csv").text


def test_the_encoding_is_printed_and_can_be_corrected_for_good(warehouse):
    path = warehouse.file("jobs.csv", f"{HEADER}Bäcker,Müller GmbH,Köln\n".encode("cp850"))
    assert "--encoding" in warehouse.run("load", path).output
    assert "cp850" in warehouse.run("load", path, "--encoding", "CP850").output
    warehouse.load(path)
    assert warehouse.rows("SELECT title FROM job_vacancies") == [("Bäcker",)]
    assert [raw.encoding for raw in read_inputs(warehouse.lake)] == ["cp850"]


@pytest.mark.parametrize("name", ["klingon", "hex"])
def test_an_unknown_encoding_is_refused(warehouse, name):
    result = warehouse.run("load", warehouse.file("jobs.csv", HEADER), "--encoding", name)
    assert result.exit_code != 0
    assert "not an encoding" in result.output
