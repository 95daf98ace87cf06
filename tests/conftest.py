import pytest

from course_utils import locale
from tests.words.pseudo import pseudo_catalogue


@pytest.fixture
def pseudo_language(tmp_path_factory, monkeypatch):
    """For this test, the package speaks a language with no Latin letter. See tests/words/pseudo.py."""
    monkeypatch.setattr(locale, "FOLDER", tmp_path_factory.mktemp("locale"))
    (locale.FOLDER / "xx.po").write_bytes(pseudo_catalogue())
    locale.set_language("xx")
    yield
    locale.set_language("en")
