"""Scenes as the page draws them, with their colours and the places of their labels settled."""

import secrets
from collections import deque
from dataclasses import asdict

from starlette.exceptions import HTTPException

from ..answers import Json
from ..catalog import GAMES
from ..render.layers import Layers, layers_of
from ..render.palette import INK, PAPER, Palette, ink_on
from ..scene import Mark, Scene

_MOST_KEPT_OF_A_GAME = 16


class Album:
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
    panels = layers_of(scene.panels)
    palette = Palette(panels)
    table = scene.table and asdict(scene.table) | {
        "numeric": [scene.table.is_numeric(column) for column in range(len(scene.table.headings))]
    }
    return {
        "title": scene.title,
        "panels": [_panel(layers, palette) for layers in panels],
        "columns": scene.columns,
        "legend": [{"name": name, "fill": palette[colour]} for name, colour in scene.legend],
        "table": table,
        "notes": scene.notes,
    }


def _panel(layers: Layers, palette: Palette) -> Json:
    panel, fills = layers.panel, palette.fills(layers)

    def mark_json(mark: Mark) -> Json:
        disc = None if mark.colour is None else palette[mark.colour]
        owner = layers.owner_at(mark.at)
        ink = ink_on(disc or (PAPER if owner is None else fills[owner]))
        return {"at": mark.at, "text": mark.text, "size": mark.text_size, "ink": ink} | (
            {"disc": disc, "radius": mark.radius} if disc else {}
        )

    labels = [
        {
            "at": spot.at,
            "text": patch.label,
            "size": spot.text_size(patch),
            "ink": INK if patch.style == "outline" else ink_on(fills[index]),
        }
        for index, patch in enumerate(panel.patches)
        if patch.label and (spot := layers.label_spot(index))
    ]
    return {
        "title": panel.title,
        "caption": panel.caption,
        "bounds": layers.bounds,
        "patches": [
            {
                "parts": patch.shape.parts,
                "style": patch.style,
                "colour": patch.colour,
                "fill": fill,
                "studs": patch.studs,
            }
            for patch, fill in zip(panel.patches, fills, strict=True)
        ],
        "arrows": [{"points": a.points, "fill": palette[a.colour]} for a in layers.arrows],
        "marks": [*labels, *map(mark_json, panel.marks)],
    }
