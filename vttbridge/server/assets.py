"""The built Foundry module and GM's page, which come inside the package."""

import io
import json
import zipfile
from pathlib import Path

from vttbridge import __version__
from vttbridge.errors import NotFound

STATIC = Path(__file__).parents[1] / "static"
MANIFEST = "module.json"


def page_file(name: str) -> bytes | None:
    path = _built("page", "index.html").get(name)
    return path.read_bytes() if path else None


def manifest(base_url: str) -> bytes:
    """`base_url` is the server's address as Foundry reaches it, ending in a slash."""
    fields = json.loads(_built("module", MANIFEST)[MANIFEST].read_bytes())
    fields |= {"version": __version__, "manifest": base_url + MANIFEST, "download": base_url + "module.zip"}
    return json.dumps(fields, indent=2).encode()


def module_files(base_url: str) -> dict[str, bytes]:
    files = {name: path.read_bytes() for name, path in _built("module", MANIFEST).items()}
    return files | {MANIFEST: manifest(base_url)}


def module_zip(base_url: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in module_files(base_url).items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16  # Foundry may run as another user than its installer
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _built(part: str, main_file: str) -> dict[str, Path]:
    """Names are looked up in this listing, so that no request can reach another file."""
    folder = STATIC / part
    if not (folder / main_file).is_file():
        raise NotFound(f"The {part} is not built. Reinstall vttbridge, or run `npm run build` in js_client.")
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
