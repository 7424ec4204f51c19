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
export const warningPin: Colour = (red, green, blue) => red === 245 && green === 166 && blue === 35;
export const highlight: Colour = (red, _, blue) => blue > red + 50;

/** Light and shade change a colour a little. */
export const near =
  (colour: number[]): Colour =>
  (...channels) =>
    channels.every((value, channel) => Math.abs(value - (colour[channel] ?? NaN)) < 20);

export const blue = near([53, 131, 232]);
export const green = near([47, 184, 98]);

/** An address has the camera to a tenth of a pixel, which moves so many pixels of edges at most. */
export const ROUNDED_CAMERA = 150;

export const BARE_CANVAS = ".panel, .position { visibility: hidden } canvas { outline: none !important }";

/** A screenshot of the canvas, without what lies over it. */
export class Picture {
  private constructor(readonly image: PNG) {}

  static async of(canvas: Locator) {
    return Picture.read(await canvas.screenshot({ style: BARE_CANVAS }));
  }

  /** Of a PNG file. */
  static read(bytes: Buffer) {
    return new Picture(PNG.sync.read(bytes));
  }

  find(colour: Colour) {
    const { width, data } = this.image;
    const found = [];
    for (let pixel = 0; 4 * pixel < data.length; pixel++) {
      const [red = 0, green = 0, blue = 0] = [0, 1, 2].map((channel) => data[4 * pixel + channel]);
      if (colour(red, green, blue)) found.push({ x: pixel % width, y: Math.floor(pixel / width) });
    }
    return found;
  }

  has(colour: Colour, x: number, y: number) {
    const { width, height, data } = this.image;
    if (!(x >= 0 && x < width && y >= 0 && y < height)) throw new Error(`${[x, y].join(", ")} is not in the picture`);
    const [red = 0, green = 0, blue = 0] = data.subarray(4 * (Math.floor(y) * width + Math.floor(x)));
    return colour(red, green, blue);
  }

  /** How many pixels differ visibly from another picture's. */
  differences({ image: other }: Picture) {
    const differs = (value: number, index: number) =>
      index % 4 === 1 && Math.abs(value - (other.data[index] ?? 0)) > 24;
    return this.image.data.filter(differs).length;
  }
}

export function middle(points: { x: number; y: number }[]) {
  const mean = (axis: "x" | "y") => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}
