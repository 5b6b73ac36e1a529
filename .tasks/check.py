"""Installs everything that the checks need, and runs them all. Arguments are passed on to pytest."""

import os
import shutil
import sys

from environment import PROGRAMS, PYTHON, ROOT, install, run

CLIENT = ROOT / "js_client"
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


def install_browser() -> None:
    if os.environ.get("CHROMIUM") or any(map(shutil.which, BROWSERS)):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-qq", "--no-install-recommends", "chromium", "fonts-dejavu-core")
    else:
        run(PYTHON, "-m", "playwright", "install", "chromium")


if __name__ == "__main__":
    npm = shutil.which("npm") or sys.exit("The checks need Node.js 20.19 or later, with npm.")
    install(".[dev]")
    run(npm, "install", cwd=CLIENT)
    install_browser()

    run(PROGRAMS / "ruff", "check", ".")
    run(PROGRAMS / "ruff", "format", "--check", ".")
    run(PROGRAMS / "mypy")
    run(PROGRAMS / "lint-imports")
    for script in ("lint", "typecheck", "test"):
        run(npm, "run", "--silent", script, cwd=CLIENT)
    run(PYTHON, "-m", "pytest", *sys.argv[1:])
