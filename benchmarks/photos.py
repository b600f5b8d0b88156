"""Importing a box of phone-sized photographs. An argument gives another number than 36."""

import tempfile
import time
from pathlib import Path

from PIL import Image

import tilewright
from tests.games.cityblox.photographs import photograph

from .harness import duration, peak_memory, print_table, timed

SIZE = (4032, 3024)


def main(arguments: list[str]) -> None:
    number = int(arguments[0]) if arguments else 36
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, f"card-{seed}.jpg") for seed in range(number)]
        truths = []
        for seed, file in enumerate(files):
            taken = photograph(seed, size=SIZE, turned=seed % 4 == 3)
            file.write_bytes(taken.content)
            truths.append((taken.kind, taken.cutout))
        decoding, _ = timed(lambda: [Image.open(file).convert("RGB").size for file in files])
        rows = (_row(files, truths, decoding, sheet) for sheet in (None, Path(scratch, "all.png")))
        print_table(
            f"{number} photographs of 12 megapixels (target for 36: 30 s and 1 GB)",
            ("writes", "time", "CPU", "× decoding them whole", "added memory", "right", "doubted"),
            rows,
        )


def _row(files: list[Path], truths: list, decoding: float, sheet: Path | None) -> tuple:
    def work():
        deck = files[0].with_name("deck.toml")
        return tilewright.import_deck(files, deck, game="cityblox", force=True, picture=sheet).cards

    started = time.process_time()
    memory, (seconds, cards) = peak_memory(lambda: timed(work))
    return (
        "deck and contact sheet" if sheet else "deck",
        duration(seconds),
        duration(time.process_time() - started),
        f"{seconds / decoding:.1f}",
        memory,
        sum((card.kind, card.cutout) == truth for card, truth in zip(cards, truths, strict=True)),
        sum(bool(card.doubts) for card in cards),
    )
