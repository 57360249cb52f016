"""`make engine`."""

from tools.engine.build import build

build()
