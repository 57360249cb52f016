"""A kind of contract that import-linter lacks. pyproject.toml has the contracts themselves."""

import sys

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    """A package imports nothing but itself and Python's standard library."""

    package = fields.StringField()

    def check(self, graph: ImportGraph, verbose: bool, **kwargs: object) -> ContractCheck:
        package = str(self.package)
        foreign = [
            f"{module} imports {imported}"
            for module in sorted({package, *graph.find_descendants(package)})
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in {package, *sys.stdlib_module_names}
        ]
        return ContractCheck(kept=not foreign, metadata={"foreign": foreign})

    def render_broken_contract(self, check: ContractCheck) -> None:
        output.print_error("\n".join(check.metadata["foreign"]))
