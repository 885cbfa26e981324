"""The `poolkit` command."""

import json
import os
import re
import shutil
import subprocess
import sys
from ast import literal_eval

import pytest
from known import ANSWERS, CASES, walk_of

import poolkit
from poolkit.cli import main, parser
from poolkit.course import copy_course

FILE = str(CASES / "bumper-005-medium.toml")


def test_solve(capsys):
    assert main(["solve", FILE, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == ANSWERS["bumper-005-medium"]
    assert main(["solve", FILE]) == 0
    assert capsys.readouterr().out.startswith("One solution.\n  531249786\n")


@pytest.mark.parametrize("command", ["solve", "explain", "check"])
def test_any_verdict_exits_0(command, capsys):
    assert main([command, str(CASES / "bumper-001-broken.toml")]) == 0
    assert "No solution" in capsys.readouterr().out


def test_explain_prints_every_sentence(capsys):
    assert main(["explain", FILE]) == 0
    printed = capsys.readouterr().out
    assert all(part.text in printed for step in walk_of("bumper-005-medium") for part in step.chain or [step])
    assert main(["explain", FILE, "--highlights"]) == 0
    assert "the break-in" in capsys.readouterr().out


def test_generate_prints_toml_and_keeps_progress_apart(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("poolkit.support.progress.QUIET", 0)
    assert main(["generate", "bumper", "--seed", "1", "--difficulty", "easy"]) == 0
    out, err = capsys.readouterr()
    assert poolkit.load(out).to_toml() == out
    assert "Generating" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "snoker"], "snooker"),
        (["explain", "no/such.toml"], "no/such.toml"),
        (["solve", FILE, "--timeout", "-1"], "time limit"),
        (["solve", FILE, "--timeout", "nan"], "time limit"),
        (["solve", FILE, "--jsn"], "--jsn"),
        (["generate", "bumper"], "--seed"),
        (["lab", "--dir", FILE], "bumper-005-medium.toml"),
        ([], "COMMAND"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, cause, capsys):
    try:
        code = main(arguments)
    except SystemExit as stop:
        code = stop.code
    out, err = capsys.readouterr()
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize("command", [["solve"], ["explain"], ["check"], ["figures", "--out", "x"]])
def test_every_command_that_reads_a_link_takes_partial(command):
    assert parser().parse_args([*command, "link", "--partial"]).partial


def test_a_rule_that_is_not_understood_is_answered_with_the_flag(capsys):
    assert main(["solve", "Anti-knight, partial=True\n" + "." * 80 + "1"]) == 2
    assert "'Anti-knight, partial=True'. Load with --partial to" in capsys.readouterr().err


def piped(arguments, **streams):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    return subprocess.run([sys.executable, "-m", "poolkit", *arguments], env=env, text=True, **streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("arguments", [["solve", FILE], ["explain", FILE], ["--help"]])
def test_a_reader_that_leaves_is_no_error(arguments, closed_pipe):
    done = piped(arguments, stdout=closed_pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "w") as full:
        done = piped(["solve", FILE], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_a_warning_that_nobody_hears_does_not_stop_the_work(tmp_path, closed_pipe):
    grid = "Have fun\n." + poolkit.solve(poolkit.load(FILE)).solution[1:]
    done = piped(["figures", grid, "--out", str(tmp_path)], stdout=closed_pipe, stderr=closed_pipe)
    assert done.returncode == 0
    assert list(tmp_path.glob("*.html"))


def test_lab_never_copies_over_a_users_edits(tmp_path):
    first, second, *_ = copy_course(tmp_path / "course")
    original = second.read_bytes()
    first.write_text("mine")
    second.unlink()
    copy_course(tmp_path / "course")
    assert (first.read_text(), second.read_bytes()) == ("mine", original)


def test_lab_starts_jupyterlab_and_leaves_its_token_alone(tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr(os, "execve", lambda _, command, env: started.append(command))
    monkeypatch.setattr("subprocess.call", lambda command, env: started.append(command))
    main(["lab", "--dir", str(tmp_path), "--no-browser"])
    assert started[0][1:3] == ["-m", "jupyterlab"]
    assert started[0][-1] == "--no-browser"
    assert not any("token" in word.partition("=")[0] for word in started[0])


@pytest.mark.parametrize("command", ["guide", "figures"])
def test_a_write_up_that_ran_out_of_time_says_so(command, tmp_path, capsys):
    assert main([command, "snooker", "--timeout", "0", "--out", str(tmp_path)]) == 0
    assert "The solve is unfinished. Stopped at the time limit" in capsys.readouterr().out


def test_a_script_with_no_main_guard_can_write_up(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from poolkit.cli import main\nmain('figures bumper-pool-bounce --steps 1 --out .'.split())")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stderr, done.stdout.count("Wrote"), "unfinished" in done.stdout) == ("", 1, False)


@pytest.mark.parametrize("name", ["snooker", "Bumper Pool"])
def test_a_name_that_is_a_file_and_a_shipped_puzzle_is_refused(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).mkdir()  # a write-up's folder is no rival
    shipped = poolkit.load(name)
    (tmp_path / name).rmdir()
    shutil.copy(FILE, name)
    assert main(["solve", name]) == 2
    ways = re.search("Write (.+) for the file, or (.+) for the shipped one", capsys.readouterr().err).groups()
    assert [poolkit.load(literal_eval(way)) for way in ways] == [poolkit.load(FILE), shipped]
