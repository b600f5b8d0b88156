"""A card seen square on: which studs show the table, and how sure that is."""

from dataclasses import dataclass

import cv2
import numpy as np

from .tints import Array, distances, tints_of

_STUD = 16
"""Pixels along a stud. What follows is measured in these too."""
_AROUND = 14
"""How much of the table is looked at, beyond the card."""
_BLUR = 3
"""Beside an edge, neither the card nor the table shows purely."""

_LEAST_CONTRAST = 0.06
_SAFE_CONTRAST = 0.2
"""In hue alone. With less, shade could make the table pass for the card."""
_MOST_FADING = 0.3
"""How far from the rim's tint a stud may be, however unlike the table it is."""
_HUE_IN_SHADE = 0.07
"""How much further the table's hue may stray inside a cut-out than it does round the card."""
_MOST_STRAY = 0.08
"""The share of the rim that may look like table, or of the table that may look like card."""
_LEAST_STEP = 0.45
"""Across a cut edge, as a share of the contrast. Glare and shade fade in more slowly."""


@dataclass(frozen=True)
class Studs:
    corners: Array
    colour: tuple[float, ...]
    are_open: Array
    are_doubtful: Array
    stray: float
    misfit: float
    """From 0, when every pixel is what its stud says, to 1."""
    is_faint: bool

    @property
    def is_confused(self) -> bool:
        return self.stray > _MOST_STRAY


def read_studs(pixels: Array, corners: Array, lot: tuple[int, int], rim: float) -> Studs:
    margin = round(rim * _STUD) + _AROUND
    flat = _square_on(pixels, corners, lot, rim, margin)
    tints = tints_of(np.ascontiguousarray(flat[..., :3]))
    depth = _depth(*flat.shape[:2])
    on_rim = (depth >= _AROUND + _BLUR) & (depth <= margin - _BLUR)
    on_table = (depth < _AROUND - _BLUR) & (flat[..., 3] == 255)
    if not on_table.any():
        on_table = depth == 0
    card, table = (np.median(tints[where], axis=0) for where in (on_rim, on_table))
    contrast = max(float(distances(card, table)), _LEAST_CONTRAST)

    from_card, from_table = (distances(tints, tint) / contrast for tint in (card, table))
    is_card = (from_card < 0.6) & (from_card < 0.8 * from_table)
    is_table = (from_table < 0.6) & (from_table < 0.8 * from_card)
    card_share, table_share = _shares(is_card, margin), _shares(is_table, margin)
    are_open = (card_share < 0.35) & (table_share > card_share + 0.2)

    # A thumb is nearer to one tint than to the other, but is neither. The card has ornaments.
    off_hue = distances(tints[..., :2], table[:2])
    is_plain_table = is_table & (off_hue < np.quantile(off_hue[on_table], 0.98) + _HUE_IN_SHADE)
    is_plain_card = is_card & (from_card * contrast < _MOST_FADING)
    are_sure = np.where(
        are_open,
        (_shares(is_plain_table, margin) > 0.6) & (card_share < 0.2),
        (_shares(is_plain_card, margin) > 0.45) & (table_share < 0.4),
    )
    openness = ((tints - card) @ (table - card) / contrast**2).clip(0, 1)
    are_at_odds, are_bounded = _by_edges(openness, are_open, margin)
    are_doubtful = ~are_sure | are_at_odds
    # In the midst of glare or under a thumb all looks even, and only the studs round it do not.
    are_doubtful |= ~are_bounded & (cv2.filter2D(are_doubtful * 1.0, -1, np.ones((3, 3))) > 2.5)
    should_be_open = depth < _AROUND
    should_be_open[margin:-margin, margin:-margin] = are_open.repeat(_STUD, 0).repeat(_STUD, 1)
    stray = max(is_table[on_rim].mean(), is_card[on_table].mean())
    return Studs(
        corners,
        tuple(map(float, np.median(flat[on_rim][:, :3], axis=0))),
        are_open,
        are_doubtful,
        float(stray),
        float(abs(openness - should_be_open)[flat[..., 3] == 255].sum() / depth.size),
        is_faint=bool(distances(card[:2], table[:2]) < _SAFE_CONTRAST),
    )


def _square_on(
    pixels: Array, corners: Array, lot: tuple[int, int], rim: float, margin: int
) -> Array:
    """The lot with `margin` round it. A fourth channel is 255 where the photograph reaches."""
    size = np.array(lot[::-1])
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    target = (unit * (size + 2 * rim) - rim) * _STUD + margin - 0.5
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), target.astype(np.float32))
    width, height = size * _STUD + 2 * margin
    return cv2.warpPerspective(cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA), warp, (width, height))


def _depth(height: int, width: int) -> Array:
    """Each pixel's distance from the frame."""
    down, across = (np.minimum(np.arange(n), np.arange(n)[::-1]) for n in (height, width))
    return np.minimum.outer(down, across)


def _shares(mask: Array, margin: int) -> Array:
    """By row and column, the share of a stud's pixels that are set, less the outermost."""
    lot = mask[margin:-margin, margin:-margin]
    studs = lot.reshape(len(lot) // _STUD, _STUD, -1, _STUD).swapaxes(1, 2)
    shares: Array = studs[..., 1:-1, 1:-1].mean(axis=(2, 3))
    return shares


def _by_edges(openness: Array, are_open: Array, margin: int) -> Array:
    """Two masks: the studs whose reading the edges contradict, and those that they confirm."""
    across = _by_edges_down(openness.T, are_open.T, margin).swapaxes(1, 2)
    both: Array = _by_edges_down(openness, are_open, margin) | across
    return both


def _by_edges_down(openness: Array, are_open: Array, margin: int) -> Array:
    rows, columns = are_open.shape
    lines = margin + _STUD * np.arange(rows + 1)
    steps = (openness[lines + _BLUR] - openness[lines - 1 - _BLUR])[:, margin:-margin]
    steps = steps.reshape(rows + 1, columns, _STUD)[..., 2:-2]
    expected = np.diff(np.pad(are_open, ((1, 1), (0, 0))).astype(int), axis=0)
    # A printed ornament may lie along part of a line, so most of the line has to disagree.
    is_missing = np.quantile(steps * expected[..., None], 0.7, axis=2) < _LEAST_STEP
    is_extra = np.quantile(abs(steps), 0.15, axis=2) > _LEAST_STEP
    verdicts = np.array([np.where(expected, is_missing, is_extra), (expected != 0) & ~is_missing])
    beside: Array = verdicts[:, :-1] | verdicts[:, 1:]
    return beside
