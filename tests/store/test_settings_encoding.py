"""The settings file, as editors and shells save it."""

import pytest

from p2p_durak.store import settings
from p2p_durak.store.home import Home
from p2p_durak.words import Problem


@pytest.fixture
def load(monkeypatch, tmp_path):
    monkeypatch.setenv("P2P_DURAK_HOME", str(tmp_path))

    def load(data):
        home = Home.find()
        home.settings_file.write_bytes(data)
        return settings.load(home)

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("bom", ["", "\ufeff", "\ufeff\ufeff"], ids=["bare", "BOM", "two BOMs"])
def test_unicode_opens(load, encoding, bom):
    for start in ("", "\r\n", "#Я\n", "#\u4e00\n", "\xa0"):
        assert load(f'{bom}{start}name = "Иван"\r\n'.encode(encoding)).name == "Иван"
    for blank in ("", "\n", "#\n"):
        assert load(f"{bom}{blank}".encode(encoding)) == settings.Settings()


@pytest.mark.parametrize(
    "data",
    [
        '#\nname = "Иван"'.encode("cp1251"),
        '#\nname = "Chloé"'.encode("cp1252"),
        b"\xef\xbb\xbf#\n\xe9 = 1",
        "#\n#".encode("utf-16")[:-1],
    ],
)
def test_another_encoding_is_refused_with_its_line(load, data):
    with pytest.raises(Problem, match="line 2: Save the file as UTF-8"):
        load(data)
