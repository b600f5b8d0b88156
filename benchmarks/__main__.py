"""`python -m benchmarks` runs them all; `python -m benchmarks NAME [ARGUMENTS]` runs one."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from .harness import machine


def main() -> None:
    modules = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    benchmarks = {
        name: module
        for name in modules
        if name != "__main__" and hasattr(module := import_module(f"benchmarks.{name}"), "main")
    }
    chosen, arguments = sys.argv[1:2] or list(benchmarks), sys.argv[2:]
    if chosen[0] not in benchmarks:
        sys.exit(f"{__doc__}\nThe names are: {', '.join(benchmarks)}.")
    print(machine())
    for name in chosen:
        benchmarks[name].main(arguments)


if __name__ == "__main__":
    main()
