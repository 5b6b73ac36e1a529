"""`vttbridge token` and `vttbridge key`. A running server takes in their changes within a second."""

from pathlib import Path

import click

from vttbridge.cli.options import data_dir_option, open_keyring, pairing_code, table_name, url_option


@click.command()
@click.option("--replace", is_flag=True, help="Make a new token. The old one stops working at once.")
@url_option
@data_dir_option
def token(replace: bool, url: str, data_dir: Path) -> None:
    """Show the pairing code, or replace its token."""
    keyring = open_keyring(data_dir)
    if replace:
        keyring.replace_token()
        click.echo("The token is replaced. Paste this pairing code wherever the old one was:", err=True)
    click.echo(pairing_code(url, keyring.token))


@click.group()
def key() -> None:
    """Let a friend run one table, and no other."""


@key.command()
@click.argument("table", callback=table_name)
@url_option
@data_dir_option
def add(table: str, url: str, data_dir: Path) -> None:
    """Make a pairing code for TABLE alone. It replaces that table's earlier key."""
    secret = open_keyring(data_dir).make_key(table)
    click.echo(f'This pairing code opens the table "{table}" alone. It is shown only now:', err=True)
    click.echo(pairing_code(url, secret, table))


@key.command("list")
@data_dir_option
def list_keys(data_dir: Path) -> None:
    """List the tables that have a key."""
    tables = open_keyring(data_dir).keyed_tables()
    click.echo("\n".join(tables) or "No table has a key. `vttbridge key add TABLE` makes one.")


@key.command()
@click.argument("table", callback=table_name)
@data_dir_option
def remove(table: str, data_dir: Path) -> None:
    """Withdraw TABLE's key. The table itself stays."""
    open_keyring(data_dir).remove_key(table)
    click.echo(f'The key of "{table}" no longer works.')
