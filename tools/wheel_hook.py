"""Hatch runs this as it builds an sdist or a wheel. Git ignores the built-in engine, so it must be asked for."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface  # type: ignore[import-not-found]


class EngineHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        if self.target_name == "wheel":
            build_data["force_include"]["LICENSE"] = "piton_service/LICENSE"  # It goes into every module.
        sys.path[:0] = [str(root / "rules"), str(root / "service")]
        from piton_service import built_engine

        state = built_engine.state(root / "foundry-module")
        if state == "current":
            build_data["artifacts"].append(f"/foundry-module/{built_engine.FOLDER}")
        else:
            self.app.display_warning(
                f"The built-in engine is {state}, so this package's module needs the service. `make engine` builds it."
            )
