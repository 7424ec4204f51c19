// Edits of the worker's map. Internal: not a public interface.

import type { Edit } from "../generated/Edit.js";
import type { OpenMap } from "../generated/engine.js";
import { filesOf, read } from "./files.js";

export function editsApi(opened: () => OpenMap) {
  return {
    editable: (name: string) => opened().editable(name),
    dragged: (from: number[], ray: Float64Array, reach: number) =>
      opened().dragged(Float64Array.from(from), ray, reach),

    /** The map's files, unpacked, with the edited one last. Nothing where it changes nothing. The map stays as it is. */
    async edited(edit: Edit, files: File[]) {
      const edited = opened().edited(edit, await read(files));
      return edited && filesOf(edited);
    },
  };
}
