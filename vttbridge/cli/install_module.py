"""`vttbridge install-module`."""

import json
from contextlib import suppress
from pathlib import Path

import click
import platformdirs

from vttbridge import __version__
from vttbridge.cli.options import url_option
from vttbridge.errors import NotFound
from vttbridge.server import assets


@click.command("install-module")
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
@url_option
def install_module(folder: Path | None, url: str) -> None:
    """Copy the module into a Foundry on this computer.

    FOLDER is Foundry's User Data Path. Without it, the usual places are tried.
    """
    files = assets.module_files(url)
    target = (_given_data(folder.expanduser()) if folder else _usual_data()) / "modules" / "vttbridge"
    for name, content in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(content)
    click.echo(f"Installed vttbridge {__version__} in {target}")
    click.echo("Restart Foundry, open your world, and enable vttbridge under Manage Modules.")


def _given_data(folder: Path) -> Path:
    """People give the User Data Path, its Data folder or the modules folder."""
    folder = folder.resolve()
    for data in (folder / "Data", folder, folder.parent if folder.name == "modules" else folder):
        if data.name.lower() == "data" and data.is_dir():
            return data
    raise NotFound(f"{folder} has no Data folder. Give the User Data Path from Foundry's configuration.")


def _usual_data() -> Path:
    usual = platformdirs.user_data_path("FoundryVTT", appauthor=False)
    for home in (usual, Path.home() / "FoundryVTT", Path("/local/FoundryVTT")):
        with suppress(OSError, ValueError, KeyError, TypeError):  # the settings say where the data has moved
            home = Path(json.loads((home / "Config" / "options.json").read_bytes())["dataPath"])
        if (home / "Data").is_dir():
            return home / "Data"
    raise NotFound(
        f"Foundry's data is not in {usual}. Give its User Data Path: vttbridge install-module FOLDER"
    )
