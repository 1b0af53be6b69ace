import platformdirs

from job_assets.normalize.gazetteer import Gazetteer


def test_answers_do_not_depend_on_the_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / name)
    compiled, cached = Gazetteer(), Gazetteer()
    assert len(list((tmp_path / "job-assets").iterdir())) == 1
    assert compiled.towns("springfield") == cached.towns("springfield")
    assert len(cached.towns("springfield")) > 20
    assert cached.towns("") == cached.towns("zzyville") == []
