"""The code blocks of a page. `manual.py PAGE START` prints the one that starts so.

`manual.py PAGE LANGUAGE K` prints block K in that language, and writes what it shows to descriptor 3.
"""

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# A `text` block that comes straight after another block is what that one prints.
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```\n(?:\n```text\n((?:[^`]*\n)?)```\n)?", re.DOTALL | re.MULTILINE)


@dataclass
class Block:
    line: int
    language: str
    code: str
    shown: str


def blocks(page):
    text = page.read_text()
    return [
        Block(text.count("\n", 0, found.start()) + 1, *found.groups(default=""))
        for found in BLOCK.finditer(text)
    ]


def prose(page):
    return BLOCK.sub("", page.read_text())


def block_starting(page, start):
    found = [block for block in blocks(page) if block.code.startswith(start)]
    if len(found) != 1:
        sys.exit(f"{page}: {len(found)} blocks start with {start!r}")
    return found[0]


if __name__ == "__main__":
    page = ROOT / "docs" / sys.argv[1]
    if len(sys.argv) == 3:
        block = block_starting(page, sys.argv[2])
    else:
        block = [block for block in blocks(page) if block.language == sys.argv[2]][int(sys.argv[3])]
        os.write(3, block.shown.encode())
    print(block.code, end="")
