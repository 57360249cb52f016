"""`piton`, but the browser may keep its scripts and styles, which it would otherwise ask after for every seat."""

from piton_service.cli import main
from piton_service.server import pages

usual_headers = pages.add_headers


async def add_headers(request, response):
    await usual_headers(request, response)
    if request.path.endswith((".mjs", ".css")):
        response.headers["Cache-Control"] = "max-age=86400"


if __name__ == "__main__":
    pages.add_headers = add_headers
    main()
