#!/usr/bin/env python3
"""Makes demo.svg from what `asktty demo` draws in tmux. Usage: docs/picture.py target/release/asktty"""
import html
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COLS, ROWS, CELL_WIDTH, CELL_HEIGHT, PADDING = 120, 40, 8.4, 17, 14
BACKGROUND, FOREGROUND = "#14181f", "#d8dee9"
COLOURS = {31: "#ff7b72", 32: "#7ddb8f", 33: "#e8c46a", 34: "#6cb6ff", 35: "#d7a5ff", 36: "#5fd7d7"}


def capture(binary: str) -> str:
    with tempfile.TemporaryDirectory() as home:
        env = {"HOME": home, "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}

        def tmux(*args: str) -> str:
            return subprocess.check_output(["tmux", "-S", f"{home}/socket", *args], env=env, text=True)

        tmux("new-session", "-d", "-x", str(COLS), "-y", str(ROWS), binary, "demo")
        try:
            for _ in range(200):
                screen = tmux("capture-pane", "-p", "-e")
                if "mreturn" in screen:  # the code has been highlighted
                    return screen.rstrip()
                time.sleep(0.05)
            raise SystemExit("the demo never showed highlighted code")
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


Path(__file__).with_name("demo.svg").write_text(draw(capture(os.path.abspath(sys.argv[1]))))
