import type { Edit, Editable } from "../../engine/protocol.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { UiState } from "../../viewer/ui-state.js";

/** Describes the selected item and what can be edited in it. The details lag behind an edit for a moment. */
export interface Subject extends Editable {
  /** This is always the latest copy. */
  readonly map: OpenMap;
  id: string;
}

/** Describes what the XML pane and the drag handles need from the editor. */
export interface EditTarget {
  readonly ui: UiState;
  readonly subject: Subject | undefined;
  apply(map: OpenMap, edit: Edit | (() => Edit)): Promise<boolean>;
}
