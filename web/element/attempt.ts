import { causeOf } from "./cause.js";
import type { Desk } from "./desk.js";

/** Carries out what a control asks for, and says what goes wrong. */
export async function attempt(desk: Desk, action: () => unknown): Promise<void> {
  desk.retract("attempt");
  // It starts at once, so that the control is drawn in its new state.
  const outcome = new Promise((resolve) => {
    resolve(action());
  });
  desk.run(() => undefined);
  await outcome.catch((error: unknown) => {
    desk.tell({ message: `That cannot be done: ${causeOf(error)}.`, isError: true, subjects: ["attempt"] });
  });
  desk.run(() => undefined);
}
