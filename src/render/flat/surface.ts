// What a picture is drawn on without a GPU. Pixels count from the top left, and colours are "#rrggbb".

export type Rect = [left: number, top: number, width: number, height: number];

/** A stroke with round ends. */
export type Line = [x0: number, y0: number, x1: number, y1: number, width: number];

/** Its colour is a word of red, green and blue from the lowest byte up, and its opacity runs to 255. */
export type Circle = (x: number, y: number, radius: number, color: number, opacity: number) => void;

/** Red, green, blue and alpha for each pixel, row by row from the top, as in an `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

export interface Surface {
  rectangle(rect: Rect, color: string, opacity: number): void;
  lines(lines: Line[], color: string, clip: Rect): void;
  /** `each` hands over the circles one by one, since there may be millions. */
  circles(each: (circle: Circle) => void, clip: Rect): void;
}

export const clearPixels = (width: number, height: number): Pixels => ({
  width,
  height,
  data: new Uint8ClampedArray(4 * width * height),
});

export const wordsOf = ({ data }: Pixels): Uint32Array => new Uint32Array(data.buffer);
