// Exports and edits of the worker's map. Internal: not a public interface.

import type { Edit } from "../generated/Edit.js";
import { OpenMap } from "../generated/engine.js";
import type { ExportOptions } from "../generated/ExportOptions.js";
import { read } from "./files.js";
import type { MapRequest } from "./worker.js";

type Bytes = Uint8Array<ArrayBuffer>;

export function writingApi(opened: () => OpenMap) {
  return {
    hasGeoreference: () => opened().hasGeoreference(),

    /** For a worker that has no map yet. */
    async exportAs({ files, isDraped, hasTemporaryLanes }: MapRequest, ending: string, options: ExportOptions) {
      const map = new OpenMap(await read(files), isDraped, hasTemporaryLanes, () => undefined);
      const { pieces, warnings } = map.exportAs(ending, options);
      return { file: new Blob(pieces as Bytes[]), warnings };
    },

    editable: (name: string) => opened().editable(name),
    dragged: (from: number[], ray: Float64Array, reach: number) =>
      opened().dragged(Float64Array.from(from), ray, reach),

    /** The map's files, unpacked, with the edited one last. The map itself stays as it is. */
    async edited(edit: Edit, files: File[]) {
      const edited = opened().edited(edit, await read(files));
      const { names, contents } = edited;
      edited.free();
      // Those in a zip come with their folders.
      return names.map((name, index) => new File([contents[index] as Bytes], name.replace(/^.*[/\\]/, "")));
    },
  };
}
