import { messageOf } from "../util/message-of.js";
import type { UiState } from "./ui-state.js";

/** Runs a control's action, and shows a notice if it fails. */
export async function attempt(ui: UiState, action: () => unknown): Promise<void> {
  ui.dismiss("attempt");
  try {
    await action();
  } catch (error) {
    ui.notify({ message: `That cannot be done: ${messageOf(error)}.`, isError: true, subjects: ["attempt"] });
  }
}
