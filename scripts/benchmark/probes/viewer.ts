// Times Roadlens inside its page, through what a user or an embedding page can reach.

/** Lets the browser put the last frame on screen, so that this is not counted against the next. */
const REST_MS = 50;

const reader = new OffscreenCanvas(1, 1).getContext("2d");
const tasks: PerformanceEntry[] = [];
let loading = { start: 0, drawn: 0 };
/** The probe has waited for a pixel in these spans of time. */
const waits: [number, number][] = [];

let presented = 0;
let presentedWidth = 0;
// eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its object below.
const { transferFromImageBitmap } = ImageBitmapRenderingContext.prototype;
ImageBitmapRenderingContext.prototype.transferFromImageBitmap = function (bitmap) {
  presented++;
  presentedWidth = bitmap?.width ?? 0;
  transferFromImageBitmap.call(this, bitmap);
};

new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });

const rest = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const nextFrame = () => new Promise(requestAnimationFrame);

function parts() {
  const viewer = document.querySelector("road-lens");
  const canvas = viewer?.shadowRoot?.querySelector("canvas");
  if (!viewer || !canvas) throw new Error("the page has no viewer");
  return { viewer, canvas };
}

/** Returns only when the GPU has finished the picture. */
function readPixel(): void {
  reader?.reset();
  reader?.drawImage(parts().canvas, 0, 0);
  if (reader?.getImageData(0, 0, 1, 1).data[3] !== 255) throw new Error("nothing was drawn");
}

/** Does the same, and leaves the wait out of the page's tasks. Returns the time at its end. */
function awaitPixel(): number {
  const before = performance.now();
  readPixel();
  waits.push([before, performance.now()]);
  return performance.now();
}

/** Until the picture is on the canvas, and no tile in it is too coarse. */
async function refined(): Promise<void> {
  const { canvas } = parts();
  // The panels are brought up to date in a microtask.
  await Promise.resolve();
  while (canvas.ariaBusy === "true") await rest(1);
}

/** Returns the times until the first roads and until the whole map are on screen. */
export async function timeLoad(source: File | string): Promise<[roads: number, whole: number]> {
  // A task that the debugger starts is not reported as a long one.
  await rest(0);
  // The first read sets up the reader, as the peer's does before its clock starts.
  readPixel();
  await rest(REST_MS);
  let roads = NaN;
  const onRoads = () => {
    roads = awaitPixel();
  };
  parts().viewer.addEventListener("preview", onRoads, { once: true });
  const start = performance.now();
  await parts().viewer.load(source);
  await refined();
  const drawn = performance.now();
  const end = awaitPixel();
  loading = { start, drawn };
  return [roads - start, end - start];
}

/** From Enter in the field that has the focus until the edited map is on screen. */
export async function timeEdit(): Promise<number> {
  const { viewer } = parts();
  const event = (name: string) =>
    new Promise<number>((resolve) => {
      viewer.addEventListener(
        name,
        ({ timeStamp }) => {
          resolve(timeStamp);
        },
        { once: true, capture: true },
      );
    });
  const [start] = await Promise.all([event("keydown"), event("load")]);
  await refined();
  readPixel();
  return performance.now() - start;
}

/** During the last load and since, less the waits for pixels. Browsers report no task under 50 ms, which gives 0. */
export function longestTasks() {
  const { start, drawn } = loading;
  const longest = (from: number, to: number) => {
    const lengths = tasks
      .filter(({ startTime }) => startTime >= from && startTime < to)
      .map(({ startTime, duration }) => {
        const overlap = ([from, to]: [number, number]) =>
          Math.min(startTime + duration, to) - Math.max(startTime, from);
        return waits.reduce((rest, wait) => rest - Math.max(overlap(wait), 0), duration);
      });
    return Math.max(0, ...lengths.filter((length) => length >= 50));
  };
  // The task in which the clock started began just before it.
  return { during: longest(start - 1, drawn), after: longest(drawn, Infinity) };
}

export const longestTaskSince = (time: number) =>
  Math.max(0, ...tasks.filter(({ startTime }) => startTime >= time).map(({ duration }) => duration));

/** Until the camera's last move has been drawn in full detail. */
export async function settle(): Promise<void> {
  do {
    await refined();
    await nextFrame();
    await nextFrame();
  } while (parts().canvas.ariaBusy === "true");
  awaitPixel();
  await rest(REST_MS);
}

function turnCamera(key: "ArrowLeft" | "ArrowRight"): void {
  parts().canvas.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: true, bubbles: true }));
}

/** Turns the camera by one step, and times the frame that shows it. */
export async function timeFrame(key: "ArrowLeft" | "ArrowRight"): Promise<number> {
  // Callbacks run in the order of request, so these two enclose the viewer's, and the wait for the display is left out.
  const started = nextFrame().then(() => performance.now());
  turnCamera(key);
  await nextFrame();
  await refined();
  readPixel();
  return performance.now() - (await started);
}

/** Moves the timeline, and gives the time until the road users of that moment are on screen. */
export async function timeSeek(seconds: number): Promise<number> {
  const slider = parts().viewer.shadowRoot?.querySelector<HTMLInputElement>(".timeline input");
  if (!slider) throw new Error("there is no timeline");
  const [start, before] = [performance.now(), presented];
  slider.valueAsNumber = seconds;
  slider.dispatchEvent(new Event("input"));
  while (presented === before) await rest(1);
  await refined();
  readPixel();
  return performance.now() - start;
}

/** Turns the camera to and fro in every frame, and returns the time of each, with a pixel read back. */
export async function timeMovingFrames(count: number): Promise<number[]> {
  const [{ canvas }, times] = [parts(), [] as number[]];
  for (let turn = 0; times.length < count; turn++) {
    const [started, before] = [nextFrame().then(() => performance.now()), presented];
    turnCamera(turn % 2 === 0 ? "ArrowRight" : "ArrowLeft");
    await nextFrame();
    while (presented === before && canvas.ariaBusy === "true") await rest(1);
    // Two turns during one slow frame undo each other, and leave nothing to draw.
    if (presented === before) continue;
    readPixel();
    times.push(performance.now() - (await started));
  }
  return times;
}

/** Turns the camera in every frame for a while, and returns the mean time from one picture to the next. */
export async function timeOrbit(milliseconds: number): Promise<number> {
  const [start, before, width] = [performance.now(), presented, presentedWidth];
  while (performance.now() - start < milliseconds) {
    turnCamera("ArrowRight");
    await nextFrame();
    if (presentedWidth < width) throw new Error("frames were drawn with fewer pixels");
  }
  readPixel();
  return (performance.now() - start) / (presented - before);
}

/** Returns the time since the page's start at which its picture is whole. */
export async function timePicture(): Promise<number> {
  await refined();
  return awaitPixel();
}
