import type { Locator } from "@playwright/test";
import { PNG } from "pngjs";

export type Colour = (red: number, green: number, blue: number) => boolean;

export const asphalt: Colour = (red, green, blue) => red > 50 && blue < 110 && red < green && green < blue;
export const yellow: Colour = (red, green, blue) => red > 200 && green > 160 && blue < 110;
export const leaves: Colour = (red, green, blue) => green > red + 25 && green > blue + 45 && green < 185;
export const signRed: Colour = (red, green, blue) => red > 150 && green < 70 && blue < 70 && blue > green - 15;
export const paint: Colour = (red, green, blue) => Math.min(red, green, blue) > 225;
export const black: Colour = (red, green, blue) => Math.max(red, green, blue) < 90;
export const carPaint: Colour = (red, green, blue) => red > 190 && green > 55 && green < 120 && blue < 80;
export const warningMarker: Colour = (red, green, blue) => red === 245 && green === 166 && blue === 35;
export const highlight: Colour = (red, _, blue) => blue > red + 50;

/** Light and shade change a colour a little. */
export const near =
  (colour: number[]): Colour =>
  (...channels) =>
    channels.every((value, channel) => Math.abs(value - (colour[channel] ?? NaN)) < 20);

export const blue = near([53, 131, 232]);
export const green = near([47, 184, 98]);

/** An address has the camera to a tenth of a pixel, which changes at most this many pixels along edges. */
export const ROUNDED_CAMERA = 300;

/** A toast goes away by itself, and so could be in only one of two pictures that are compared. */
export const BARE_CANVAS = ".panel, .position, .toast { visibility: hidden } canvas { outline: none !important }";

/** Holds a screenshot, in which pixels are found by colour. */
export class Picture {
  private constructor(readonly image: PNG) {}

  /** Takes the canvas as it is now, without the panels over it. */
  static async of(canvas: Locator) {
    return Picture.read(await canvas.screenshot({ style: BARE_CANVAS }));
  }

  /** Reads a PNG file. */
  static read(bytes: Buffer) {
    return new Picture(PNG.sync.read(bytes));
  }

  /** Returns the part inside a box, which is in pixels of the picture. */
  cropped(box: { x: number; y: number; width: number; height: number }) {
    const [x, y] = [Math.max(Math.round(box.x), 0), Math.max(Math.round(box.y), 0)];
    const width = Math.min(Math.round(box.x + box.width), this.image.width) - x;
    const height = Math.min(Math.round(box.y + box.height), this.image.height) - y;
    const part = new PNG({ width, height });
    PNG.bitblt(this.image, part, x, y, width, height);
    return new Picture(part);
  }

  find(colour: Colour) {
    const { width, data } = this.image;
    const found = [];
    for (let pixel = 0; 4 * pixel < data.length; pixel++) {
      if (colour(data[4 * pixel] ?? 0, data[4 * pixel + 1] ?? 0, data[4 * pixel + 2] ?? 0))
        found.push({ x: pixel % width, y: Math.floor(pixel / width) });
    }
    return found;
  }

  has(colour: Colour, x: number, y: number) {
    const { width, height, data } = this.image;
    if (!(x >= 0 && x < width && y >= 0 && y < height)) throw new Error(`${[x, y].join(", ")} is not in the picture`);
    const [red = 0, green = 0, blue = 0] = data.subarray(4 * (Math.floor(y) * width + Math.floor(x)));
    return colour(red, green, blue);
  }

  /** Counts the pixels that differ visibly from another picture's, in any channel. */
  differences({ image: other }: Picture) {
    const { width, height, data } = this.image;
    if (width !== other.width || height !== other.height) throw new Error("the pictures differ in size");
    const differs = (index: number) => Math.abs((data[index] ?? 0) - (other.data[index] ?? 0)) > 24;
    let count = 0;
    for (let red = 0; red < data.length; red += 4) if (differs(red) || differs(red + 1) || differs(red + 2)) count++;
    return count;
  }
}

export function middle(points: { x: number; y: number }[]) {
  const mean = (axis: "x" | "y") => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}
