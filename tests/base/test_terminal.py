import logging
import sys

import pytest

from graphwsd import cli
from graphwsd.base.output import open_output
from graphwsd.base.wording import harmless, printable
from graphwsd.cli import console
from graphwsd.cli.tables import print_rows

RED, SHOWN = "a\x1b[31m\x9bb", r"a\x1b[31m\x9bb"


def test_only_what_steers_a_terminal_is_spelled_out():
    assert harmless(f"{RED}\rc\u202e") == SHOWN + r"\rc\u202e"
    assert harmless("می\u200cخواهم\tå\r\n") == "می\u200cخواهم\tå\r\n"
    assert printable(f"{RED}\nc") == f"{SHOWN} c"


@pytest.mark.parametrize("name", [f"{RED}.csv", "gold.csv"])
def test_errors(tmp_path, monkeypatch, name):
    monkeypatch.setattr(cli.gc, "set_threshold", lambda _: None)
    (tmp_path / "gold.csv").write_text(f"id,gold\n1,x\n{RED},x\n", "utf-8")
    (tmp_path / f"{RED}-answers.csv").write_text("id,sense\n7,x\n", "utf-8")
    with pytest.raises(SystemExit) as ended:
        cli.main(["evaluate", "wsd", str(tmp_path / name), str(tmp_path / f"{RED}-answers.csv")])
    assert SHOWN in ended.value.code and ended.value.code.isprintable()


def test_warnings_and_progress(capsys, monkeypatch):
    monkeypatch.setattr(console, "_LINE_EVERY_SECONDS", -1)
    with console.show_progress() as progress:
        logging.getLogger("graphwsd.any").warning("%s", RED)
        progress(RED, 1, 2)
    assert capsys.readouterr().err == f"warning: {SHOWN}\n{SHOWN}: 50%\n"


@pytest.mark.parametrize("terminal", [True, False])
def test_results_change_only_on_a_terminal(capsys, monkeypatch, terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    with open_output(None) as file:
        file.write(f"{RED}\n".encode())
    print_rows([RED], [[RED]], "csv")
    assert capsys.readouterr().out.split() == [SHOWN if terminal else RED] * 3
    print_rows([RED], [[RED]])
    assert capsys.readouterr().out.split()[::2] == [SHOWN] * 2
