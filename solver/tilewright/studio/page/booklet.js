// A booklet to print, as the server sends it.

import { download } from "./api.js";

export const LONGEST_TITLE = 200;
const LETTER_COUNTRIES = /-(US|CA|MX|PH|CL|CO)\b/;

export function localPaper() {
  return LETTER_COUNTRIES.test(navigator.language) ? "letter" : "a4";
}

/** There is none if the work was stopped. */
export function saveBooklet(title, base64) {
  if (!base64) return;
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  download(`${title}.pdf`, bytes);
}
