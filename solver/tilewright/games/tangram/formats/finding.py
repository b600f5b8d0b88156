"""The figures in a picture: which ground, which blots and which reading, with the solver as judge.

Cards come before the background that they lie on. On each ground, the blots are first tried as one
figure. If that is no tangram, they are parted at their widest gap, and each half is tried in turn.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import cv2
import numpy as np
import shapely

from ....input.stopping import stop_if_expired
from ..position import SET_AREA
from .grounds import Ground, Image, Survey
from .grouping import Blot, Group, blots_on, grouped
from .judging import Outline, exact_outline
from .perspective import on_sheet, sheet_corners, sheet_homography, squared_up
from .readings import Reading, disc, readings

_NEAR, _FAR = 0.12, 1.6
"""In units. Blots that are nearer are always one figure, and those that are further never are."""
_MOST_BLOTS, _MOST_CORNERS = 9, 45
"""A group with more cannot be one tangram."""
_LEAST_AREA = 200
_LEAST_SHARE = 0.3
"""Of the largest figure. Anything smaller is a caption or an ornament, if it is no tangram."""
_DASHES = 0.009
"""Half the widest break in a dashed line, as a share of the picture's longer side."""
_MARGIN = 8


@dataclass(frozen=True)
class Found:
    reading: Reading
    """As it lies in the picture."""
    square_on: Reading
    outline: Outline | None
    """Of its exact layout, if it has one."""
    ground: Ground
    blots: Sequence[Blot]

    @property
    def area(self) -> float:
        return SET_AREA * self.reading.unit**2

    @property
    def span(self) -> float:
        left, top, right, bottom = shapely.total_bounds(self.reading.parts)
        return float(max(right - left, bottom - top))

    @property
    def is_cut_off(self) -> bool:
        return any(blot.is_cut_off for blot in self.blots)

    @property
    def is_telling(self) -> bool:
        """It is a tangram, and no mere triangle or quadrilateral, as a stray mark might be."""
        return self.outline is not None and sum(map(len, self.outline)) > 4


def figures_in(pixels: Image) -> list[Found]:
    """From red, green, blue and opacity. If no view has a tangram, the first view's figures."""
    first: list[Found] = []
    for figures in _views(pixels):
        is_open = all(figure.is_cut_off for figure in first)
        if any(figure.is_telling or (figure.outline and is_open) for figure in figures):
            return figures
        first = first or figures
    return first


def _views(pixels: Image) -> Iterator[list[Found]]:
    for flat in _flattened(pixels):
        stop_if_expired()
        yield from _surveyed(Survey(flat))
    yield from _edge_to_edge(flat)


def _surveyed(survey: Survey) -> Iterator[list[Found]]:
    backgrounds = list(survey.backgrounds())
    stop_if_expired()
    candidates = [card for card in survey.cards() if _is_drawn_on(card)]
    if backgrounds and len(candidates) == 1 and (pierced := _pierced(backgrounds[0])):
        yield pierced
        return
    largest = _largest_beside(candidates, backgrounds[0]) if backgrounds and candidates else 0
    cards: list[Ground] = []
    on_cards: list[Found] = []
    for card in candidates:
        is_caption = blots_on(card, card.floor)[0].area < _LEAST_SHARE / 10 * largest
        figures = [] if is_caption else _on_ground(card, cards)
        # A ring or a letter O is no card, but a round table with a tangram on it is.
        if sheet_corners(card.border) is not None or any(it.is_telling for it in figures):
            cards.append(card)
            on_cards += figures
    for background in backgrounds:
        if background.is_photograph and any(figure.is_telling for figure in on_cards):
            break
        beside = _on_ground(background, cards)
        # A table may have all manner of things on it, besides the card.
        has_cards = bool(on_cards) and not any(figure.is_telling for figure in beside)
        yield _without_ornaments(on_cards if has_cards else on_cards + beside)
    yield _without_ornaments(on_cards)


def _largest_beside(cards: Sequence[Ground], ground: Ground) -> float:
    """The area of the largest blot that lies whole on the ground, and has no part in a card."""
    for blot in blots_on(ground, ground.floor):
        if not blot.is_cut_off and not any(_belongs_to(card, blot, ground) for card in cards):
            return blot.area
    return 0


def _flattened(pixels: Image) -> Iterator[Image]:
    """The picture on white, and on a colour that shows up any white part, if it has clear parts."""
    colours, opacity = np.ascontiguousarray(pixels[..., :3]), pixels[..., 3]
    if opacity.min() == 255:
        yield colours
        return
    solid = colours[::3, ::3][opacity[::3, ::3] > 127]
    white = float(np.mean(solid.min(axis=1) > 225)) if solid.size else 0
    weight = opacity.astype(np.float32) / 255
    backings = [(255, 255, 255), (128, 0, 255)]
    for backing in backings[::-1] if white > 0.9 else backings[: 1 + (white > 0.03)]:
        yield cv2.blendLinear(colours, np.full_like(colours, backing), weight, 1 - weight)


def _edge_to_edge(pixels: Image) -> Iterator[list[Found]]:
    """Seven pieces that fill the picture, as the classic square often does."""
    wider = np.pad(pixels, [(_MARGIN, _MARGIN), (_MARGIN, _MARGIN), (0, 0)], constant_values=255)
    ground = next(Survey(wider).backgrounds(), None)
    if ground and (blots := blots_on(ground, ground.floor)[:7]):
        ground = ground.moved(-_MARGIN * (1 + 1j))
        if _may_be_tangram(blots):
            for reading in readings(ground, blots):
                if outline := exact_outline(reading, ground.is_photograph, pieces_only=True):
                    yield [Found(reading, reading, outline, ground, blots)]


def _is_drawn_on(card: Ground) -> bool:
    stop_if_expired()
    return sum(blot.area for blot in blots_on(card, 1.5 * card.floor)) > _LEAST_AREA / 2


def _belongs_to(card: Ground, blot: Blot, ground: Ground) -> bool:
    """Whether the blot is that card, a frame or a table round it, or something on it."""
    assert card.border is not None
    shape = shapely.Polygon(card.border[:, 0] - (ground.origin.real, ground.origin.imag))
    return shape.contains(blot.shape.centroid) or blot.shape.contains(shape.centroid)


def _pierced(ground: Ground) -> list[Found]:
    """A convex figure with a hole in it, which looks like a card with a small figure on it."""
    blots = blots_on(ground, ground.floor)[:1]
    if not blots or blots[0].is_cut_off or ground.is_photograph:
        return []
    reading = next((it for it in readings(ground, blots) if it.style == "silhouette"), None)
    if reading is None or not reading.is_two_tone:
        return []
    holes = [hole for part in reading.parts for hole in part.interiors]
    solid = SET_AREA * reading.unit**2 / blots[0].area
    if not holes or not 0.55 < solid < 0.95:
        return []
    outline = exact_outline(reading, is_photograph=False)
    is_mere_hole = solid > 0.85 and all(len(hole.coords) <= 5 for hole in holes)
    return [Found(reading, reading, outline, ground, blots)] if outline or is_mere_hole else []


def _on_ground(ground: Ground, cards: Sequence[Ground]) -> list[Found]:
    figures = _as_drawn(ground, cards)
    if not any(it.is_telling for it in figures) and (joined := _with_dashes_joined(ground)):
        dashed = _as_drawn(joined, cards)
        if any(it.is_telling for it in dashed) or _worth(dashed) > 10 * _worth(figures) > 0:
            return dashed
    return figures


def _as_drawn(ground: Ground, cards: Sequence[Ground]) -> list[Found]:
    first: list[Found] = []
    for blots in _choices_of_blots(ground, cards):
        figures = _without_ornaments(_in_group(ground, grouped(blots)))
        if any(figure.is_telling for figure in figures):
            return figures
        if _worth(figures) > _worth(first):
            first = figures
    return first


def _with_dashes_joined(ground: Ground) -> Ground | None:
    """The ground with its ink spread until dashes meet, if all that ink is thin lines."""
    is_ink = (ground.contrast > 2 * ground.floor).view(np.uint8)
    spread = disc(max(_DASHES * max(is_ink.shape), 4))
    thick = np.count_nonzero(cv2.erode(is_ink, spread, borderValue=[0]))
    if thick or not is_ink.any():
        return None
    return replace(ground, contrast=cv2.dilate(ground.contrast, spread))


def _worth(figures: Sequence[Found]) -> float:
    """What runs off the picture is more likely the table's edge, or a shadow, than the figure."""
    return sum(figure.area * (0.1 if figure.is_cut_off else 1) for figure in figures)


def _choices_of_blots(ground: Ground, cards: Sequence[Ground]) -> Iterator[list[Blot]]:
    """Faint ink counts at first. Then it does not, since shadows and grain may join things up."""
    ink = ground.contrast[::2, ::2]
    ink = ink[ink > ground.floor]
    strong = float(np.percentile(ink, 90)) / 2 if ink.size else 0
    seen = set()
    for floor in [ground.floor, strong][: 1 + (strong > 1.5 * ground.floor)]:
        stop_if_expired()
        blots = blots_on(ground, floor)
        blots = [blot for blot in blots if not any(_belongs_to(it, blot, ground) for it in cards)]
        for choice in ([blot for blot in blots if not blot.is_cut_off], blots):
            area = sum(blot.area for blot in choice)
            if area > _LEAST_AREA and (key := round(10 * np.log(area))) not in seen:
                seen.add(key)
                yield choice


def _in_group(ground: Ground, group: Group) -> list[Found]:
    stop_if_expired()
    gap = group.gap / (group.area / SET_AREA) ** 0.5
    is_crowd = len(group.blots) > _MOST_BLOTS
    whole = None
    if gap < _FAR and _may_be_tangram(group.blots):
        whole = _read(ground, group.blots)
        if whole and whole.outline:
            return [whole]
    figures = []
    if group.halves:
        lesser, greater = sorted(group.halves, key=lambda half: half.area)
        if gap > _NEAR or is_crowd or lesser.area < 0.1 * greater.area:
            figures = _in_group(ground, greater)
            largest = max((figure.area for figure in figures), default=0)
            if lesser.area > max(_LEAST_AREA, _LEAST_SHARE / 4 * largest):
                figures += _in_group(ground, lesser)
            if (is_crowd and gap > _NEAR) or _stand_alone(figures, group.area, gap):
                return figures
    whole = whole or _read(ground, group.blots, is_judged=False)
    return [whole] if whole else figures


def _stand_alone(figures: list[Found], area: float, gap: float) -> bool:
    """Whether what was found in the halves of a group is more than the parts of one figure."""
    kept = _without_ornaments(figures)
    if gap > _FAR / 2:
        return True
    if len(kept) == 1:  # the rest was a number or a caption
        return kept[0].area > 0.8 * area and (kept[0].outline is not None or gap > 2 * _NEAR)
    spans, tangrams = [figure.span for figure in kept], sum(figure.is_telling for figure in kept)
    are_alike = bool(kept) and min(spans) > 0.75 * max(spans)
    return tangrams >= 2 or (tangrams == 1 and are_alike and gap > 2 * _NEAR)


def _may_be_tangram(blots: Sequence[Blot]) -> bool:
    return len(blots) <= _MOST_BLOTS and sum(blot.corners for blot in blots) <= _MOST_CORNERS


def _read(ground: Ground, blots: Sequence[Blot], is_judged: bool = True) -> Found | None:
    """By the first reading that is a tangram, or else by the first of all."""
    homography = sheet_homography(ground.border)
    is_photograph = ground.is_photograph or homography is not None
    tried: list[Reading] = []

    def plainly() -> Iterator[tuple[Reading, Reading]]:
        for reading in readings(ground, blots):
            if any(map(reading.is_much_like, tried)):
                continue
            tried.append(reading)
            for flat in [reading] if homography is None else on_sheet(reading, homography):
                yield reading, flat

    def freely() -> Iterator[tuple[Reading, Reading]]:
        for reading in tried[:2] if is_photograph else ():
            yield from ((reading, flat) for flat in squared_up(reading))

    first = None
    for reading, flat in chain(plainly(), freely()):
        if is_judged and (outline := exact_outline(flat, is_photograph)):
            return Found(reading, flat, outline, ground, blots)
        first = first or Found(reading, flat, None, ground, blots)
        if not is_judged:
            break
    return first


def _without_ornaments(figures: list[Found]) -> list[Found]:
    tangrams = [figure for figure in figures if figure.is_telling]
    least = _LEAST_SHARE * max((figure.area for figure in tangrams or figures), default=0)
    if not tangrams:
        return [figure for figure in figures if figure.area >= least]
    # Beside a tangram, anything else is a figure only if it is of about the same size.
    span = max(figure.span for figure in tangrams)
    return [
        figure
        for figure in figures
        if (figure.is_telling and figure.area > least / 4)
        or (figure.area > least and 0.5 < figure.span / span < 2 and not figure.is_cut_off)
    ]
