#!/usr/bin/env python3
"""Makes demo.svg and review.svg from what asktty draws in tmux. Usage: docs/picture.py target/release/asktty"""
import html
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

COLS, CELL_WIDTH, CELL_HEIGHT, PADDING = 120, 8.4, 17, 14
BACKGROUND, FOREGROUND = "#14181f", "#d8dee9"
SHOWN_COMMIT = "cf5a854"
COLOURS = {31: "#ff7b72", 32: "#7ddb8f", 33: "#e8c46a", 34: "#6cb6ff", 35: "#d7a5ff", 36: "#5fd7d7"}


def capture(command: Sequence[str], rows: int, steps: Sequence[tuple[str, str]]) -> str:
    """Each step is a text to wait for, and then the keys to type."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = {"HOME": home, "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}

        def tmux(*args: str) -> str:
            return subprocess.check_output(["tmux", "-S", f"{home}/socket", *args], env=env, text=True)

        def screen_with(text: str) -> str:
            for _ in range(200):
                screen = tmux("capture-pane", "-p", "-e")
                if text in screen:
                    return screen.rstrip()
                time.sleep(0.05)
            raise SystemExit(f"the screen never showed {text!r}")

        tmux("new-session", "-d", "-x", str(COLS), "-y", str(rows), *command)
        try:
            screen = ""
            for text, keys in steps:
                screen = screen_with(text)
                tmux("send-keys", "-l", keys)
            return screen
        finally:
            tmux("kill-server")


def run_of_text(text: str, col: int, row: int, codes: set[int]) -> str:
    x, y = PADDING + col * CELL_WIDTH, PADDING + row * CELL_HEIGHT
    fill = next((COLOURS[code] for code in codes if code in COLOURS), FOREGROUND)
    box = ""
    if 7 in codes:
        box = f'<rect x="{x:.1f}" y="{y}" width="{len(text) * CELL_WIDTH:.1f}" height="{CELL_HEIGHT}" fill="{fill}"/>'
        fill = BACKGROUND
    looks = {1: ' font-weight="bold"', 2: ' opacity=".55"', 3: ' font-style="italic"'}
    attributes = "".join(look for code, look in looks.items() if code in codes)
    words = (
        f'<text x="{x + word.start() * CELL_WIDTH:.1f}" y="{y + 13}" textLength="{len(word[0]) * CELL_WIDTH:.1f}">'
        f"{html.escape(word[0])}</text>"
        for word in re.finditer(r"\S+", text)
    )
    return f'{box}<g fill="{fill}"{attributes}>{"".join(words)}</g>'


def draw(screen: str) -> str:
    lines, parts = screen.split("\n"), []
    codes: set[int] = set()
    for row, line in enumerate(lines):
        col = 0
        for sgr, text in re.findall(r"\x1b\[([0-9;]*)m|([^\x1b]+)", line):
            if text:
                parts.append(run_of_text(text, col, row, codes))
                col += len(text)
                continue
            for code in (int(code or 0) for code in sgr.split(";")):
                codes = set() if code == 0 else (codes - COLOURS.keys() if 30 <= code <= 39 else codes) | {code}
    width, height = round(2 * PADDING + COLS * CELL_WIDTH), 2 * PADDING + len(lines) * CELL_HEIGHT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="14" '
        f'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">\n'
        f'<rect width="100%" height="100%" rx="8" fill="{BACKGROUND}"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def main(binary: str) -> None:
    docs = Path(__file__).parent
    # A colour code ahead of a keyword shows that the code has been highlighted.
    demo = capture([binary, "demo"], 40, [("mreturn", "")])
    (docs / "demo.svg").write_text(draw(demo))

    with tempfile.NamedTemporaryFile(suffix=".diff") as diff:
        subprocess.run(["git", "show", "--format=", SHOWN_COMMIT, "--", "../src"], cwd=docs, stdout=diff, check=True)
        steps = [
            ("enter", "/fn spend(\rnc"),
            ("save", "Can this budget ever be zero?\r"),
            ("zero", "k"),
            ("mlet", ""),
        ]
        review = capture([binary, "review", "--title", "Measure the link behind tmux", diff.name], 24, steps)
    (docs / "review.svg").write_text(draw(review))


main(os.path.abspath(sys.argv[1]))
