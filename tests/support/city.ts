import { readFileSync } from "node:fs";

const TOWN = readFileSync("static/sample-town.xodr", "utf8");

/** Makes towns on a square grid. The ids of each have its number and a dash before them. */
export function city(bytes: number, spacing: number) {
  // With the long numbers and deep indents of most writers.
  const body = TOWN.slice(TOWN.indexOf("<road "), TOWN.lastIndexOf("</OpenDRIVE>"))
    .replace(/(?<= (?:[abcdst]|[sz]Offset|length)=")[^"]+/g, (value) => Number(value).toExponential(16))
    .replace(/^ +/gm, "$&$&");
  const count = Math.ceil(bytes / body.length);
  const side = Math.ceil(Math.sqrt(count));
  const ids =
    /(<(?:road|junction|signal|controller)\b[^>]*? id| (?:junction|\w+Road|(?:element|signal|road)Id))="(?!-1")/g;
  const town = (_: unknown, index: number) =>
    body.replace(ids, `$&${String(index)}-`).replace(/(?<=<geometry [^>]*? ([xy])=")[^"]+/g, (value, axis) => {
      const steps = axis === "x" ? index % side : Math.floor(index / side);
      return String(Number(value) + spacing * steps);
    });
  return { side, text: `<OpenDRIVE>${Array.from({ length: count }, town).join("")}</OpenDRIVE>` };
}
