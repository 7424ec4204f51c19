import { nextTask } from "./next-task.js";

const SLICE_MS = 10;

/** Works through a list in short tasks, so that the page stays responsive. */
export async function inSlices<T>(items: T[], work: (item: T) => void): Promise<void> {
  let start = performance.now();
  for (const item of items) {
    if (performance.now() - start > SLICE_MS) {
      await nextTask();
      start = performance.now();
    }
    work(item);
  }
}
