"""Write the class as an instructor gets it from Moodle."""

import argparse
from pathlib import Path

from samples.term import people, td2
from samples.term.td7 import td7_files


def write(out: Path) -> None:
    files = {"class.csv": people.class_list(), "td2.csv": td2.worksheet()}
    for lab, numbers, files_of in (
        ("td7", range(1, people.SEATS + 1), td7_files),
        ("td2", td2.UPLOADERS, td2.td2_files),
    ):
        for number in numbers:
            for name, content in files_of(number).items():
                files[f"{lab}/{people.folder(lab, number)}/{name}"] = content
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m samples.term", description=__doc__)
    parser.add_argument("out", type=Path, help="the folder to write into")
    write(parser.parse_args().out)
