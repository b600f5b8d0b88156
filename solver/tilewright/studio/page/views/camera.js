// Buttons that give pictures. A file input reaches the camera even from an insecure origin.

import { h } from "../core/view.js";
import { button } from "./controls.js";

const TOUCH = matchMedia("(pointer: coarse)");

/**
 * A button to choose pictures, and on a phone or a tablet another to take one.
 * @param {string} id
 * @param {string} label
 * @param {(files: File[]) => unknown} onFiles
 * @param {{ multiple?: boolean, disabled?: boolean }} [options]
 */
export function pictureButtons(id, label, onFiles, { multiple, disabled } = {}) {
  /** @param {{ target: HTMLInputElement }} event */
  function onchange({ target }) {
    const files = [...(target.files ?? [])];
    target.value = "";
    if (files.length) onFiles(files);
  }

  /** @type {(inputId: string, text: string, icon: string, props: object) => any} */
  const source = (inputId, text, icon, props) => [
    button(text, () => document.getElementById(inputId)?.click(), { icon, disabled }),
    h("input", { id: inputId, type: "file", hidden: true, onchange, ...props }),
  ];
  return [
    source(id, label, "open", { accept: "image/*,.heic,.heif", multiple }),
    TOUCH.matches &&
      source("camera", "Take a photograph", "camera", { accept: "image/*", capture: "environment" }),
  ];
}
