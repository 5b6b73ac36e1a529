"""The `vttbridge` command, run in this process."""

from click.testing import CliRunner

from vttbridge.cli import main


def vttbridge(*arguments, **env):
    """Returns click's result, with `exit_code`, `stdout` and `stderr`. A traceback fails the test."""
    runner = CliRunner(env={"VTTBRIDGE_TOKEN": None, **env})
    return runner.invoke(main, list(map(str, arguments)), prog_name="vttbridge", catch_exceptions=False)
