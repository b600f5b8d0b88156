// Each game's own editor, as `core/editor.js` describes one. A game without one is edited as text.

import { cityBloxEditor } from "./cityblox/editor.js";
import { tangramEditor } from "./tangram/editor.js";
import { tangramCityEditor } from "./tangram-city/editor.js";
import { tilingEditor } from "./tiling/editor.js";
import { blueMoonCityEditor } from "./turns/blue-moon-city-editor.js";
import { cathoodEditor } from "./turns/cathood-editor.js";
import { citiesEditor } from "./turns/cities-editor.js";

export const EDITORS = new Map([
  ["cityblox", cityBloxEditor],
  ["tiling", tilingEditor],
  ["tangram", tangramEditor],
  ["tangram-city", tangramCityEditor],
  ["cities", citiesEditor],
  ["blue-moon-city", blueMoonCityEditor],
  ["cathood", cathoodEditor],
]);
