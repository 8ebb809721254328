"""When a run goes to the browser."""

import pytest

from p2p_durak.cli import browser as opener
from p2p_durak.cli import main, run
from p2p_durak.store.home import Home
from p2p_durak.ui import web


@pytest.mark.parametrize(
    ("words", "on_screen", "is_web"),
    [(["stats"], True, True), (["stats", "--no-web"], True, False), (["stats"], False, False)],
)
def test_the_setting_makes_it_the_default_on_a_terminal(monkeypatch, words, on_screen, is_web):
    started = []

    async def start(*_, invite, resume):
        started.append(invite)
        return 0

    Home.find().path.mkdir()
    Home.find().settings_file.write_text("web = true\n")
    monkeypatch.setattr(web, "run", start)
    monkeypatch.setattr(run, "_has_screen", lambda args: on_screen)
    assert (main(words), started) == (0, [opener.invite] * is_web)


def test_it_does_not_go_with_json(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["solo", "--web", "--json"])
    assert "can't go with" in capsys.readouterr().err
