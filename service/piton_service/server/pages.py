"""Everything that is served over plain HTTP. None of it is secret."""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler

from piton_engine.version import PROTOCOL, VERSION
from piton_service import bundle
from piton_service.paths import MODULE, WEB
from piton_service.server.options import Options

_ANY_PAGE_MAY_READ = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Private-Network": "true"}


def routes(root: str, options: Options) -> list[web.AbstractRouteDef]:
    """The routes under one path prefix."""

    def base(request: web.Request) -> str:
        return options.public_url or f"{request.scheme}://{request.host}/"

    async def manifest(request: web.Request) -> web.Response:
        text = await asyncio.to_thread(bundle.manifest, base(request))
        return web.json_response(text=text, headers=_ANY_PAGE_MAY_READ)

    async def archive(request: web.Request) -> web.Response:
        return web.Response(body=await asyncio.to_thread(bundle.archive, base(request)), content_type="application/zip")

    return [
        web.get(root, _page("home")),
        web.get(f"{root}health", _health),
        web.options(f"{root}health", _health),
        web.get(f"{root}module.json", manifest),
        web.get(f"{root}module.zip", archive),
        web.get(f"{root}practice/", _page("practice")),
        web.get(f"{root}practice", _add_slash),
        *([web.get(root.rstrip("/"), _add_slash)] if root != "/" else []),
        web.static(f"{root}modules/piton", MODULE),
        *[web.static(root + folder.name, folder) for folder in WEB.iterdir() if folder.is_dir()],
    ]


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    """Keep browsers from running yesterday's scripts, or guessing at a file's type."""
    response.headers.update({"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"})


async def _health(request: web.Request) -> web.Response:
    return web.json_response({"name": "piton", "version": VERSION, "protocol": PROTOCOL}, headers=_ANY_PAGE_MAY_READ)


async def _add_slash(request: web.Request) -> web.Response:
    raise web.HTTPFound(f"{request.url.name}/")


def _page(folder: str) -> Handler:
    async def page(request: web.Request) -> web.FileResponse:
        return web.FileResponse(WEB / folder / "index.html")

    return page
