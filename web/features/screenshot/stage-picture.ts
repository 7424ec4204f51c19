// Makes a PNG of the view, with the marks on the map and without the controls.

const MARGIN = 12;

type Context = OffscreenCanvasRenderingContext2D;

function paintBox(context: Context, element: HTMLElement, style: CSSStyleDeclaration): void {
  const { x, y, width, height } = element.getBoundingClientRect();
  const isTurned = style.rotate !== "none";
  const [across, down] = isTurned ? [element.offsetWidth, element.offsetHeight] : [width, height];
  const border = parseFloat(style.borderBottomWidth);
  context.save();
  context.translate(x + width / 2, y + height / 2);
  if (isTurned) context.rotate((parseFloat(style.rotate) * Math.PI) / 180);
  context.beginPath();
  const radius = parseFloat(style.borderTopLeftRadius);
  context.roundRect((border - across) / 2, (border - down) / 2, across - border, down - border, radius);
  [context.fillStyle, context.strokeStyle, context.lineWidth] = [
    style.backgroundColor,
    style.borderBottomColor,
    border,
  ];
  const colours = element.dataset.colours?.split(",");
  if (colours) {
    const gradient = (context.fillStyle = context.createLinearGradient(-across / 2, 0, across / 2, 0));
    colours.forEach((colour, index) => {
      gradient.addColorStop(index / (colours.length - 1), colour);
    });
  }
  context.fill();
  if (border > 0) context.stroke();
  context.restore();
}

/** Splits a text where the page has broken its lines. */
function linesOf(node: Text): { text: string; box: DOMRect }[] {
  const range = new Range();
  range.selectNode(node);
  const lines = Array.from(range.getClientRects(), (box) => ({ text: "", box }));
  if (lines.length < 2) return lines.map(({ box }) => ({ text: node.data, box }));
  for (let at = 0; at < node.length; at++) {
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    const { y, height } = range.getBoundingClientRect();
    const line = lines.findLast(({ box }) => box.y < y + height / 2);
    if (line) line.text += node.data.charAt(at);
  }
  return lines;
}

/** Paints plain boxes and text where the page has them, so that picture and page look alike. */
function paint(context: Context, element: Element): void {
  if (!(element instanceof HTMLElement) || element.getClientRects().length === 0) return;
  const style = getComputedStyle(element);
  paintBox(context, element, style);
  for (const node of element.childNodes) {
    if (node instanceof Element) paint(context, node);
    if (!(node instanceof Text) || !node.data.trim()) continue;
    [context.font, context.fillStyle] = [`${style.fontWeight} ${style.fontSize} ${style.fontFamily}`, style.color];
    [context.textAlign, context.textBaseline] = ["center", "middle"];
    for (const { text, box } of linesOf(node))
      context.fillText(text.trim(), box.x + box.width / 2, box.y + box.height / 2 + 0.5, box.width);
  }
}

export function stagePicture(stage: Element, ratio: number): Promise<Blob> {
  const { x, y, width, height, bottom } = stage.getBoundingClientRect();
  const picture = new OffscreenCanvas(Math.round(width * ratio), Math.round(height * ratio));
  const context = picture.getContext("2d");
  if (!context) throw new Error("the browser gives no canvas for it");
  for (const canvas of stage.querySelectorAll<HTMLCanvasElement>(":scope > canvas, .markers canvas")) {
    // The old version of a comparison may cover only a fraction of the width.
    const part = new Path2D();
    part.rect(0, 0, picture.width * Number(canvas.dataset.fraction ?? 1), picture.height);
    context.save();
    context.clip(part);
    context.drawImage(canvas, 0, 0, picture.width, picture.height);
    context.restore();
  }
  context.scale(ratio, ratio);
  context.translate(-x, -y);
  for (const mark of stage.querySelectorAll(".marks > *, .attribution")) paint(context, mark);
  // The scale and the legend are stacked in the corner, wherever other panels have pushed them.
  let floor = bottom;
  for (const key of [...stage.querySelectorAll(".scale"), ...stage.querySelectorAll(".legend")]) {
    // A legend that other panels have squeezed is drawn in full.
    key.classList.add("unsqueezed");
    const box = key.getBoundingClientRect();
    floor -= MARGIN + box.height;
    context.save();
    context.translate(x + MARGIN - box.x, floor - box.y);
    paint(context, key);
    key.classList.remove("unsqueezed");
    context.restore();
  }
  return picture.convertToBlob();
}
