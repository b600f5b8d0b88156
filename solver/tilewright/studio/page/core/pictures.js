// Photographs on their way to the library.

import { Fault, json } from "../api.js";

const RETRY_MILLISECONDS = 1000;

/** A browser gives no type to a format that it cannot show. */
const UNTYPED = /\.(heic|heif|hif|avif|webp|tiff?|jp2|jpe?g|png|p[bgpn]m|psd|qoi|tga|svg)$/i;

/** @param {File} file */
export const isPicture = (file) => file.type.startsWith("image/") || UNTYPED.test(file.name);

/** @param {File} file */
export const isPhotograph = (file) => isPicture(file) && !/\.svg$/i.test(file.name);

/** @param {File} file */
export const stemOf = (file) => file.name.replace(/\.\w+$/, "");

/**
 * The file goes as it is, so that it is read just as the command would read it.
 * @param {string} route
 * @param {File} file
 * @param {Record<string, any>} [choices]
 * @param {AbortSignal} [signal]
 */
export function sendPicture(route, file, choices, signal) {
  const query = new URLSearchParams({ ...choices, name: file.name });
  return json(`${route}?${query}`, { method: "POST", body: file, signal });
}

/**
 * Make a request, and make it again until a server that has stopped is back.
 * @template Reply
 * @param {() => Promise<Reply>} request
 * @param {() => void} [onWait]
 */
export async function patiently(request, onWait) {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Fault && error.isGone)) throw error;
    }
    onWait?.();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}
