"""Options and addresses that several commands share."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import click
import platformdirs

from vttbridge import limits
from vttbridge.server.keys import TOKEN_VARIABLE, Keyring

DEFAULT_PORT = 30300
DEFAULT_URL = f"http://127.0.0.1:{DEFAULT_PORT}/"
DEFAULT_TABLE = "default"  # the one that the module and the page join unless told otherwise

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_data_path("vttbridge", appauthor=False),
    callback=lambda _context, _option, path: path.expanduser(),
    help="Where campaigns and the token are kept.  [default: your user data folder]",
)


class WebAddress(click.ParamType):  # type: ignore[type-arg]
    """Gives the address with a final slash, and without any query or token."""

    name = "url"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        with suppress(ValueError):
            parts = urlsplit(value.strip())
            if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
                host = parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")
                return f"{parts.scheme}://{host}{parts.path.rstrip('/')}/"
        raise click.BadParameter("give a whole address, such as https://vtt.example.org", ctx, param)


url_option = click.option(
    "--url", type=WebAddress(), default=DEFAULT_URL, show_default=True, help="The server's address."
)


def open_keyring(data_dir: Path) -> Keyring:
    return Keyring(data_dir, os.environ.get(TOKEN_VARIABLE, "").strip() or None)


def pairing_code(url: str, token: str, table: str | None = None) -> str:
    return f"{url}#{urlencode({'token': token} | ({'table': table} if table else {}), quote_via=quote)}"


def table_name(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    if not 0 < len(name.strip()) <= limits.NAME_LENGTH:
        raise click.BadParameter(f"a table's name has 1 to {limits.NAME_LENGTH} characters")
    return name.strip()
