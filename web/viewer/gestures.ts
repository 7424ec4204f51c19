// Turns mouse and touch input into gestures, with the habits of web maps.

export interface Point {
  x: number;
  y: number;
}

export interface GestureTarget {
  /** A wheel event that the map does not take scrolls the page. */
  takesWheel(event: WheelEvent): boolean;
  /** A drag or a turn of the wheel is about to move the camera. */
  grab(): void;
  pan(from: Point, to: Point): void;
  zoom(at: Point, factor: number): void;
  orbit(turn: number, tilt: number): void;
  hover(at: Point | null): void;
  click(at: Point): void;
}

const RADIANS_PER_PIXEL = 0.005;
const ZOOM_PER_PIXEL = 0.0022;
/** Trackpads report a pinch as small turns of the wheel with Ctrl held. */
const ZOOM_PER_PINCH_PIXEL = 0.012;
const MIN_NOTCH_PIXELS = 50;
const PIXELS_PER_LINE = 30;
const MAX_WHEEL_STEP = 1;
/** A press that moves fewer pixels is a click. */
const CLICK_SLOP = 5;
const TWO_FINGER_SLOP = 14;

interface Press {
  start: Point;
  now: Point;
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const middle = (a: Point, b: Point) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const angle = (a: Point, b: Point) => Math.atan2(b.y - a.y, b.x - a.x);

/** A tilt is two fingers side by side that slide up or down together. */
function isTilting(a: Press, b: Press): boolean {
  const rise = ({ start, now }: Press) =>
    Math.abs(now.y - start.y) > 2 * Math.abs(now.x - start.x) ? now.y - start.y : 0;
  return rise(a) * rise(b) > 0 && Math.abs(a.now.x - b.now.x) > Math.abs(a.now.y - b.now.y);
}

export function listenForGestures(surface: HTMLElement, target: GestureTarget): void {
  const presses = new Map<number, Press>();
  /** Says whether a moving finger scrolls the page. The browser reports that only after the first few moves. */
  let scrollsPage = false;
  let gesture: "click" | "drag" | "two fingers" | "pinch" | "tilt" = "click";
  const place = (event: MouseEvent) => ({ x: event.offsetX, y: event.offsetY });

  function moveOne(press: Press, to: Point, event: PointerEvent): void {
    if (gesture === "click" && distance(press.start, to) < CLICK_SLOP) return;
    gesture = "drag";
    if (scrollsPage) return;
    const { now: from } = press;
    const isOrbiting = (event.buttons & 2) !== 0 || event.ctrlKey || event.shiftKey;
    if (isOrbiting) target.orbit((from.x - to.x) * RADIANS_PER_PIXEL, (from.y - to.y) * RADIANS_PER_PIXEL);
    else target.pan(from, to);
    press.now = to;
  }

  function moveTwo(press: Press, to: Point, other: Press): void {
    const { now: from } = press;
    press.now = to;
    if (scrollsPage) return;
    if (gesture === "two fingers" && distance(press.start, to) > TWO_FINGER_SLOP) {
      gesture = isTilting(press, other) ? "tilt" : "pinch";
    }
    if (gesture === "tilt") {
      target.orbit(0, ((from.y - to.y) / 2) * RADIANS_PER_PIXEL);
    } else if (gesture === "pinch") {
      const [before, after] = [middle(from, other.now), middle(to, other.now)];
      target.pan(before, after);
      target.zoom(after, Math.max(distance(to, other.now), 1) / Math.max(distance(from, other.now), 1));
      target.orbit(angle(other.now, to) - angle(other.now, from), 0);
    }
  }

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    presses.set(event.pointerId, { start: place(event), now: place(event) });
    if (presses.size === 1)
      scrollsPage = event.pointerType !== "mouse" && getComputedStyle(surface).touchAction !== "none";
    for (const press of presses.values()) press.start = press.now;
    gesture = presses.size === 1 ? "click" : "two fingers";
    target.grab();
  });

  surface.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    const other = [...presses.values()].find((each) => each !== press);
    if (!press) target.hover(place(event));
    else if (other) moveTwo(press, place(event), other);
    else moveOne(press, place(event), event);
  });

  surface.addEventListener("pointerup", (event) => {
    if (presses.delete(event.pointerId) && gesture === "click" && event.button === 0) target.click(place(event));
    if (event.pointerType === "mouse") target.hover(place(event));
  });
  surface.addEventListener("pointercancel", (event) => presses.delete(event.pointerId));
  surface.addEventListener("pointerleave", () => {
    target.hover(null);
  });
  surface.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });

  const onWheel = (event: WheelEvent) => {
    if (!target.takesWheel(event)) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    const isPinch = event.ctrlKey && Math.abs(pixels) < MIN_NOTCH_PIXELS;
    const step = -pixels * (isPinch ? ZOOM_PER_PINCH_PIXEL : ZOOM_PER_PIXEL);
    target.grab();
    target.zoom(place(event), Math.exp(Math.min(Math.max(step, -MAX_WHEEL_STEP), MAX_WHEEL_STEP)));
    target.hover(place(event));
  };
  surface.addEventListener("wheel", onWheel, { passive: false });
}
