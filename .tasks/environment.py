"""The project's own virtual environment, for the two commands beside this file."""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / "python"
OLDEST_PYTHON = (3, 11)


def run(*command: object, cwd: Path = ROOT) -> None:
    """Runs a command, and stops with its exit status if it fails."""
    words = [str(word) for word in command]
    print(">", Path(words[0]).name, *words[1:], flush=True)
    if status := subprocess.call(words, cwd=cwd):
        sys.exit(status)


def install(requirement: str) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("vttbridge needs Python 3.11 or later. Install it from python.org and try again.")
    if not (VENV / "pyvenv.cfg").exists():
        venv.create(VENV, with_pip=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", requirement)
