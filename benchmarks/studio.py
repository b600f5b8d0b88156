"""The studio in Chromium: the time from painting a stud to the answer on screen."""

import statistics
from collections.abc import Iterator
from typing import Any

from .harness import duration, print_table, timed

EVERY_NTH_CARD = 6
STUDS = [(0, 0), (0, 1), (1, 0), (7, 7), (3, 3)]

# The clock runs from the press itself until the frame that shows the new answer has been drawn.
_WATCH_THE_NEXT_PRESS = """() => {
    window.secondsToAnswer = new Promise((resolve) => {
        addEventListener("pointerdown", ({ timeStamp }) => {
            const status = document.querySelector("[role=status]");
            const observer = new MutationObserver(() => {
                if (!["optimal", "infeasible"].includes(status.firstChild.dataset?.status)) return;
                observer.disconnect();
                const stop = () => resolve((performance.now() - timeStamp) / 1000);
                requestAnimationFrame(() => setTimeout(stop));
            });
            observer.observe(status, { subtree: true, childList: true, attributes: true });
        }, { once: true, capture: true });
    });
}"""


def main(arguments: list[str]) -> None:
    from tests.studio.visitor import Visitor, chromium, find_chromium, serving
    from tilewright import load

    if find_chromium() is None:
        print("\nThe studio's benchmark is skipped: it needs chromium on PATH.")
        return
    with serving(load(arguments[0] if arguments else "town")) as studio, chromium() as browser:
        user = Visitor(browser.new_page(viewport={"width": 1400, "height": 900}), studio.address)
        headings = ("from", "to", "samples", "median", "slowest")
        print_table("The studio, at level 1", headings, _rows(user, studio.routes.jobs))


def _rows(user: Any, jobs: Any) -> Iterator[tuple[object, ...]]:
    from tests.studio.visitor import ENDLESS_COUNT, wait_until

    user.click((0, 7), (0, 7))  # warm
    yield _row("painting a stud", "its answer on screen", _paint(user))

    user.open(ENDLESS_COUNT)
    user.select("Time limit", "10 minutes")
    user.button("Count").click()
    wait_until(lambda: any(job.progress for job in jobs.unfinished))
    user.press("City Blox")
    yield _row("the same, while a count runs", "its answer on screen", _paint(user))

    user.button("Tiling puzzle").click()
    assert jobs.unfinished, "the count should still be running"
    place = user.button("Stop").bounding_box()
    user.page.mouse.move(place["x"] + 10, place["y"] + 10)
    user.page.mouse.down()

    def stop() -> None:
        user.page.mouse.up()
        wait_until(lambda: not jobs.unfinished)

    seconds, _ = timed(stop)
    yield _row("pressing Stop", "the count's end", [seconds])


def _paint(user: Any) -> list[float]:
    seconds = []
    for card in (
        user.page.get_by_role("group", name="The deck")
        .get_by_role("button")
        .all()[::EVERY_NTH_CARD]
    ):
        card.click()
        user.settle()
        for stud in STUDS:
            user.page.evaluate(_WATCH_THE_NEXT_PRESS)
            user.page.mouse.click(*user.pixel_of(stud))
            seconds.append(user.page.evaluate("window.secondsToAnswer"))
            user.settle()
    return seconds


def _row(start: str, end: str, seconds: list[float]) -> tuple[object, ...]:
    return start, end, len(seconds), duration(statistics.median(seconds)), duration(max(seconds))
