import io
import zipfile
from contextlib import ExitStack
from urllib.request import urlopen

import pytest

from tests.foundry.fighters import PATHS, sheet
from tests.foundry.standin import Foundry, World
from tests.support.browser import browser, built  # noqa: F401
from tests.support.server import Server


@pytest.fixture(scope="session")
def module_zip(tmp_path_factory):
    built("module")
    with Server(tmp_path_factory.mktemp("zip")) as running, urlopen(f"{running.url}module.zip") as response:
        return zipfile.ZipFile(io.BytesIO(response.read()))


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture
def launch(browser, module_zip, server, generation, tmp_path):  # noqa: F811
    """Starts a World in each generation of Foundry. Any error in any of its tabs fails the test."""
    running = []
    with ExitStack() as stack:

        def start(world):
            folder = tmp_path / world.id
            module_zip.extractall(folder / "modules/vttbridge")
            running.append(
                stack.enter_context(Foundry(browser, folder, world, generation, server.pairing_code()))
            )
            return running[-1]

        yield start
        assert [fault for foundry in running for fault in foundry.faults] == []


@pytest.fixture
def world():
    """Dark Matter in a system with no adapter. Rex has +9 damage; a guard's DR is 4 and Vera's is 9."""
    made = World()
    made.actor("rex", "Rex", sheet(ps=24, pe=14, dc=40), owner="ann")
    made.actor("vera", "Vera", sheet(ps=12, pe=21, dc=45), owner="bob")
    made.actor("guard", "Guard", sheet(ps=12, pe=12, dc=20), tokens=["guard1", "guard2"])
    made.setting("vttbridge.paths", PATHS)
    return made


@pytest.fixture
def foundry(launch, world):
    return launch(world)
