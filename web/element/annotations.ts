// Reads the annotations that an author has written inside the element.

const MARKS = "road-highlight, road-note, road-dimension";

/** A tag that is left open holds the later ones, so their text is not its own. */
const textOf = (node: Node): string =>
  Array.from(node.childNodes, (child) => {
    if (child instanceof Text) return child.data;
    return child instanceof Element && !child.localName.startsWith("road-") ? textOf(child) : "";
  }).join("");

const fieldsOf = (element: Element) => ({
  ...Object.fromEntries(Array.from(element.attributes, ({ name, value }) => [name, value])),
  text: textOf(element).replace(/\s+/g, " ").trim(),
});

const contentOf = (parent: Element) => ({
  dim: parent.hasAttribute("dim"),
  marks: [...parent.querySelectorAll(MARKS)]
    .filter((mark) => mark.closest("road-step, road-lens") === parent)
    .map((mark) => ({ ...fieldsOf(mark), kind: mark.localName.slice("road-".length) })),
});

/** Gives their JSON, or null where there are none. */
export function annotationsIn(element: Element): string | null {
  const steps = Array.from(element.querySelectorAll("road-step"), (step) => ({
    ...fieldsOf(step),
    ...contentOf(step),
  }));
  const content = contentOf(element);
  return steps.length + content.marks.length > 0 ? JSON.stringify({ version: 1, ...content, steps }) : null;
}
