"""Invented inputs, one a line: `text => answers`. `-` is null and `¶` a line break."""

from pathlib import Path


def read_cases(name):
    lines = (Path(__file__).parent / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    pairs = (line.replace("¶", "\n").split(" => ") for line in lines)
    return [(text, [None if word == "-" else word for word in answers.split()]) for text, answers in pairs]
