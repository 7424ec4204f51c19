// Writes the HTML that embeds what an address shows.

import { type Content, readAnnotations } from "./annotations.js";
import { parseLink, writeLink } from "./link.js";

const SIZE = "width: 100%; height: 420px";

type Attributes = Record<string, string | null | undefined>;

function element(name: string, attributes: Attributes, ...children: (Node | string)[]): HTMLElement {
  // An inert document fetches nothing and starts no element.
  const made = document.implementation.createHTMLDocument().createElement(name);
  for (const [key, value] of Object.entries(attributes)) if (value !== undefined) made.setAttribute(key, value ?? "");
  made.append(...children);
  return made;
}

/** Puts each child on a line of its own. */
const indented = (children: (Node | string)[], depth: number) =>
  children.length > 0
    ? [...children.flatMap((child) => [`\n${"  ".repeat(depth + 1)}`, child]), `\n${"  ".repeat(depth)}`]
    : [];

const marksOf = (marks: Content["marks"]) =>
  marks.map(({ kind, text = "", ...attributes }) => element(`road-${kind}`, attributes, text));

const dimming = (dim: boolean) => ({ dim: dim ? "" : undefined });

/** Uses the element if the link names one hosted map, and an iframe otherwise. */
export function embedCode(address: string): string {
  const link = parseLink(address);
  const [src, ...others] = link.maps;
  if (!src || others.length > 0 || link.data !== undefined) {
    const src = writeLink(new URL("embed.html", address), link);
    return element("iframe", { src, title: "Road map", loading: "lazy", style: `border: 0; ${SIZE}` }).outerHTML;
  }
  const { annotations, ...options } = link.options;
  const { dim, marks, steps } = readAnnotations(annotations ?? "");
  const ofSteps = steps.map(({ dim, marks, text, ...attributes }) =>
    element(
      "road-step",
      { ...attributes, ...dimming(dim) },
      ...indented([...(text ? [text] : []), ...marksOf(marks)], 1),
    ),
  );
  const script = element("script", { type: "module", src: new URL("roadlens.js", address).href });
  const attributes = { src, ...options, ...dimming(dim), style: `display: block; ${SIZE}` };
  return `${script.outerHTML}\n${element("road-lens", attributes, ...indented([...marksOf(marks), ...ofSteps], 0)).outerHTML}`;
}
