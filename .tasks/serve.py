"""Installs vttbridge in .venv if need be, and runs it. Arguments are passed on: try `demo` or `--help`."""

import signal
import subprocess
import sys

from environment import PYTHON, ROOT, VENV, install

INSTALLED = VENV / "installed"


def is_current() -> bool:
    """So that a later start is quick, and works with no internet."""
    sources = [ROOT / "pyproject.toml", ROOT / "js_client/package.json", *(ROOT / "js_client/src").rglob("*")]
    return INSTALLED.exists() and all(path.stat().st_mtime <= INSTALLED.stat().st_mtime for path in sources)


if __name__ == "__main__":
    if not is_current():
        print("Installing vttbridge. This takes about a minute, once.")
        install(".")
        INSTALLED.touch()
    server = subprocess.Popen([PYTHON, "-m", "vttbridge", *sys.argv[1:]])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the server too, which stops by itself
    signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    sys.exit(server.wait())
