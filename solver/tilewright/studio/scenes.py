"""Scenes as the page draws them, with their outlines, colours and labels settled."""

import secrets
from collections import deque
from dataclasses import asdict

from starlette.exceptions import HTTPException

from ..answers import Json
from ..catalog import GAMES
from ..render.composite import Composite, composites_of
from ..render.outline import outline_of
from ..render.palette import MUTED, Inscription, Palette
from ..scene import Panel, Scene, Solid

_MOST_KEPT_OF_A_GAME = 16


class RecentScenes:
    """The latest scenes, so that what is on screen can be exported without solving it again."""

    def __init__(self) -> None:
        self._by_game: dict[str, deque[tuple[str, Scene]]] = {
            game: deque(maxlen=_MOST_KEPT_OF_A_GAME) for game in GAMES
        }

    def add(self, game: str, scene: Scene) -> Json:
        token = secrets.token_hex(8)
        self._by_game[game].append((token, scene))
        return scene_json(scene) | {"token": token}

    def __getitem__(self, token: str) -> Scene:
        for kept in self._by_game.values():
            if scene := dict(kept.copy()).get(token):
                return scene
        raise HTTPException(404, "That picture is no longer kept. Ask again, then export it.")


def scene_json(scene: Scene) -> Json:
    panels = composites_of(scene.panels)
    palette = Palette(panels)
    table = scene.table and asdict(scene.table) | {
        "numeric": [scene.table.is_numeric(column) for column in range(len(scene.table.headings))]
    }
    return {
        "title": scene.title,
        "panels": [_panel(composite, palette) for composite in panels],
        "columns": scene.columns,
        "legend": [{"name": name, "fill": palette[colour]} for name, colour in scene.legend],
        "table": table,
        "notes": list(scene.notes),
        "solid": scene.solid and _solid(scene.solid),
    }


def _solid(solid: Solid) -> Json:
    composite = Composite(Panel(solid.patches))
    fills = Palette([composite]).fills(composite)
    patches = [
        {"parts": patch.parts, "style": patch.style, "label": patch.label, "fill": fill}
        for patch, fill in zip(solid.patches, fills, strict=True)
        if patch.parts
    ]
    return {"grid": solid.lattice.name, "patches": patches}


def _panel(composite: Composite, palette: Palette) -> Json:
    panel, fills = composite.panel, palette.fills(composite)
    return {
        "title": panel.title,
        "caption": panel.caption,
        "copies": panel.copies,
        "is_perspective": panel.is_perspective,
        "continues": panel.continues,
        "extent": composite.extent,
        "bounds": composite.bounds,
        "patches": [
            {
                **outline_of(patch)._asdict(),
                "stud_centres": composite.studs(index),
                "parts": patch.parts,
                "style": patch.style,
                "colour": patch.colour,
                "letter": patch.letter,
                "fill": fills[index],
                "studs": patch.studs,
            }
            for index, patch in enumerate(panel.patches)
        ],
        "arrows": [{"points": a.points, "fill": palette[a.colour]} for a in composite.arrows],
        "marks": [each._asdict() for each in palette.inscriptions(composite)],
        "rulers": [Inscription(n.at, n.text, n.size, MUTED)._asdict() for n in composite.rulers],
    }
