"""What is served over plain HTTP."""

import pytest

from piton_engine.version import VERSION
from piton_service.server.app import make_app
from piton_service.server.options import Options
from tests.process import KEY


@pytest.fixture
def site(aiohttp_client):
    return lambda **options: aiohttp_client(make_app(Options(KEY, **options)))


async def test_any_page_may_read_the_health(site):
    client = await site()
    response = await client.get("/health", headers={"Origin": "https://foundry.example"})
    assert await response.json() == {"name": "piton", "version": VERSION, "protocol": 1}
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert (await client.options("/health")).headers["Access-Control-Allow-Private-Network"] == "true"


@pytest.mark.parametrize("path", ["", "health", "module.json", "practice/", "home/home.mjs", "home/steps.mjs"])
async def test_no_page_holds_the_key(site, path):
    response = await (await site()).get(f"/{path}")
    assert response.status == 200
    assert KEY not in await response.text()


async def test_the_manifest_points_at_where_it_was_fetched(site):
    client = await site()
    manifest = await (await client.get("/module.json")).json()
    assert (manifest["id"], manifest["version"]) == ("piton", VERSION)
    assert manifest["download"] == str(client.make_url("/module.zip"))


async def test_a_path_prefix_works_whether_or_not_the_proxy_strips_it(site):
    client = await site(public_url="https://games.example/piton/")
    for root in ("/", "/piton/"):
        manifest = await (await client.get(f"{root}module.json", headers={"Host": "games.example"})).json()
        assert manifest["download"] == "https://games.example/piton/module.zip"
        assert (await client.get(f"{root}practice")).url.path == f"{root}practice/"
    assert (await client.get("/piton")).url.path == "/piton/"


@pytest.mark.parametrize(
    ("host", "options", "status"),
    [
        ("localhost:8765", {}, 200),
        ("LOCALHOST.", {}, 200),
        ("[::1]:8765", {}, 200),
        ("rebound.example", {}, 403),
        ("127.0.0.1.rebound.example", {}, 403),
        ("localhost.rebound.example:8765", {}, 403),
        ("[", {}, 403),
        ("192.0.2.7", {}, 403),
        ("192.0.2.7:8765", {"host": "0.0.0.0"}, 200),
        ("rebound.example", {"host": "0.0.0.0"}, 403),
        ("Den.example:443", {"allowed_hosts": ("den.example",)}, 200),
    ],
)
async def test_the_host_check(site, host, options, status):
    client = await site(**options)
    assert (await client.get("/health", headers={"Host": host})).status == status
    assert ((await client.get("/ws", headers={"Host": host})).status == 403) == (status == 403)


@pytest.mark.parametrize("path", ["modules/piton/..%2Fpyproject.toml", "home/..%2F..%2Fkeys.py", "modules/piton/"])
async def test_nothing_outside_the_served_folders_is_served(site, path):
    assert (await (await site()).get(f"/{path}")).status in (403, 404)
