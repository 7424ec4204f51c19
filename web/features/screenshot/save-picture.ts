// Saves a PNG of the view, with the marks on the map and without the controls.

import { download } from "../../io/download.js";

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

/** Paints plain boxes and single lines of text where the page has them, so that picture and page look alike. */
function paint(context: Context, element: Element): void {
  if (!(element instanceof HTMLElement) || element.getClientRects().length === 0) return;
  const style = getComputedStyle(element);
  paintBox(context, element, style);
  for (const node of element.childNodes) {
    if (node instanceof Element) paint(context, node);
    if (!(node instanceof Text) || !node.data.trim()) continue;
    const range = new Range();
    range.selectNode(node);
    const { x, y, width, height } = range.getBoundingClientRect();
    [context.font, context.fillStyle] = [`${style.fontWeight} ${style.fontSize} ${style.fontFamily}`, style.color];
    [context.textAlign, context.textBaseline] = ["center", "middle"];
    context.fillText(node.data.trim(), x + width / 2, y + height / 2 + 0.5, width);
  }
}

export async function savePicture(stage: Element, name: string): Promise<void> {
  const { x, y, width, height, bottom } = stage.getBoundingClientRect();
  const picture = new OffscreenCanvas(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio));
  const context = picture.getContext("2d");
  if (!context) throw new Error("the browser gives no canvas for it");
  for (const canvas of stage.querySelectorAll<HTMLCanvasElement>(":scope > canvas, .markers canvas")) {
    // The old version of a comparison may cover only a share of the width.
    const share = Number(canvas.dataset.share ?? 1);
    context.drawImage(canvas, 0, 0, canvas.width * share, canvas.height, 0, 0, picture.width * share, picture.height);
  }
  context.scale(devicePixelRatio, devicePixelRatio);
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
  download(await picture.convertToBlob(), `${name}.png`);
}
