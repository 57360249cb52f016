"""`piton`, but the browser may keep its scripts and styles, which it would otherwise ask after for every seat.

Under /without-engine/ it serves everything again, as it would if the module's engine had never been built.
"""

from aiohttp import web

from piton_service.cli import main
from piton_service.server import pages

usual_headers, usual_routes = pages.add_headers, pages.routes


async def add_headers(request, response):
    await usual_headers(request, response)
    if request.path.endswith((".mjs", ".css")):
        response.headers["Cache-Control"] = "max-age=86400"


async def not_found(request):
    raise web.HTTPNotFound


def routes(root, options):
    bare = f"{root}without-engine/"
    gone = web.get(f"{bare}modules/piton/engine/{{name:.*}}", not_found)
    return [*usual_routes(root, options), gone, *usual_routes(bare, options)]


if __name__ == "__main__":
    pages.add_headers, pages.routes = add_headers, routes
    main()
