import io
import json
import zipfile
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.browser import built
from tests.support.server import Server
from vttbridge import __version__


@pytest.fixture(scope="module", autouse=True)
def _built():
    built("module")
    built("page")


def get(server, path, method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path, headers={name.replace("_", "-"): v for name, v in headers.items()})
        response = connection.getresponse()
        return response, response.read()


def test_health_answers_any_origin(shared_server):
    response, body = get(shared_server, "/health?x=1", Origin="https://vtt.example.org")
    assert json.loads(body) == {"name": "vttbridge", "version": __version__, "protocol": 1}
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert (
        get(shared_server, "/health", "OPTIONS")[0].headers["Access-Control-Allow-Private-Network"] == "true"
    )


def test_the_page_comes_under_a_strict_policy(shared_server):
    for path, kind in {
        "/": "text/html",
        "/page/page.js": "text/javascript",
        "/page/page.css": "text/css",
    }.items():
        response, body = get(shared_server, path)
        assert (response.status, response.headers.get_content_type()) == (200, kind)
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        assert shared_server.token.encode() not in body


def test_the_zip_is_whole_and_holds_the_manifest(shared_server):
    manifest = json.loads(get(shared_server, "/module.json")[1])
    assert (manifest["version"], manifest["download"]) == (__version__, f"{shared_server.url}module.zip")
    archive = zipfile.ZipFile(io.BytesIO(get(shared_server, "/module.zip")[1]))
    assert json.loads(archive.read("module.json")) == manifest
    assert {*manifest["esmodules"], *manifest["styles"], "lang/en.json"} <= set(archive.namelist())


def test_the_manifest_has_the_address_that_foundry_used(shared_server, tmp_path):
    def address(server, **headers):
        return json.loads(get(server, "/module.json", **headers)[1])["manifest"].removesuffix("module.json")

    assert (
        address(shared_server, Host="vb.example.org", X_Forwarded_Proto="https") == "https://vb.example.org/"
    )
    assert address(shared_server, Host='"><script>') == shared_server.url
    with Server(tmp_path, "--public-url", "https://example.org/vb") as proxied:
        assert address(proxied) == "https://example.org/vb/"


@pytest.mark.parametrize(
    "path", ["/token", "/page/", "/page/../../limits.py", "/page/..%2f..%2flimits.py", "/page//", "page.js"]
)
def test_nothing_else_is_served(shared_server, path):
    assert get(shared_server, path)[0].status == 404


def test_other_methods(shared_server):
    assert get(shared_server, "/", "POST")[0].status == 405
    assert get(shared_server, "/module.zip", "HEAD")[0].status == 200
    assert get(shared_server, "/ws")[0].status == 426
    assert shared_server.events("fault") == []
