// A worker with the full engine, which adds sensors, exports and car models. Internal: not a public interface.

import { expose, transfer } from "comlink";
import { Model, OpenMap } from "../generated/engine.js";
import type { ExportOptions } from "../generated/ExportOptions.js";
import type { Fitting } from "../generated/Fitting.js";
import { coreApi, type MapRequest, opened } from "./core.js";
import { read } from "./files.js";
import { sensorsApi } from "./sensors.js";

const fullApi = {
  ...coreApi,
  ...sensorsApi(opened),

  /** For a worker that has no map yet. */
  async exportAs({ files, isDraped, hasTemporaryLanes }: MapRequest, ending: string, options: ExportOptions) {
    const map = new OpenMap(await read(files), isDraped, hasTemporaryLanes, () => undefined);
    const { pieces, warnings, projector } = map.exportAs(ending, options);
    return { file: new Blob(pieces as Uint8Array<ArrayBuffer>[]), warnings, projector };
  },

  /** The puppets of a drive whose first car is a .glb file. */
  async carModel(file: File, chosen?: Fitting) {
    const model = new Model(new Uint8Array(await file.slice(0, Model.maxBytes() + 1).arrayBuffer()));
    try {
      const fitting = chosen ?? model.usualFitting();
      const puppets = model.puppets(fitting);
      return transfer({ fitting, puppets }, [puppets.buffer]);
    } finally {
      model.free();
    }
  },
};

export type FullApi = typeof fullApi;

expose(fullApi);
