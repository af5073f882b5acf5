"""Write docs/figures/NAME.png for each entry of each module's `FIGURES`."""

import importlib
import pkgutil
import sys
from pathlib import Path

HERE = Path(__file__).parent
OUT = HERE.parent / "docs" / "figures"

OUT.mkdir(exist_ok=True)
modules = [module.name for module in pkgutil.iter_modules([str(HERE)]) if module.name != "__main__"]
if unknown := [name for name in sys.argv[1:] if name not in modules]:
    sys.exit(f"There is no figure for {', '.join(unknown)}: choose among {', '.join(modules)}.")
for module in sys.argv[1:] or modules:
    for name, draw in importlib.import_module(f"figures.{module}").FIGURES.items():
        picture, path = draw(), OUT / f"{name}.png"
        if isinstance(picture, bytes):  # a screenshot
            path.write_bytes(picture)
        else:
            picture.savefig(path, dpi=100, metadata={"Software": None})
        print(path)
