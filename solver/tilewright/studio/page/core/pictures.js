// Photographs on their way to the library.

import { Fault } from "../api.js";

const RETRY_MILLISECONDS = 1000;

/** @param {File} file */
export const isPhotograph = (file) => /^image\/(?!svg)/.test(file.type);

/**
 * A JPEG that is no larger than is needed. A phone's picture is far larger.
 * @param {Blob} file
 * @param {number} longestSide
 */
export async function shrunk(file, longestSide) {
  const picture = await createImageBitmap(file).catch(() => {
    const message = "This is no picture, or is damaged. Save it as JPEG.";
    throw new Fault(/** @type {any} */ ({ message, status: 422 }));
  });
  const scale = Math.min(1, longestSide / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((it) => Math.round(it * scale) || 1);
  const canvas = new OffscreenCanvas(width, height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  Object.assign(pen, { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  picture.close();
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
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
