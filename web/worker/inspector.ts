// What the panels ask of the worker's map. Internal: not a public interface.

import { transfer } from "comlink";
import type { ColourBy } from "../generated/ColourBy.js";
import { Labels, layerLegends, type OpenMap, Outline, Track } from "../generated/engine.js";
import type { LabelKind } from "../generated/LabelKind.js";
import type { Layer } from "../generated/Layer.js";

/** The name of a road or lane, or the lanes of a route. */
export type Subject = string | string[];
/** On the axis of a plot, on a lane, or a position near the track. */
export type Place = number | { lane: string; s: number } | [number, number, number];

/** What it keeps is made when first asked for, so that it delays no map's first picture. */
export function inspectorApi(opened: () => OpenMap) {
  let outline: Outline | undefined;
  let labels: Labels | undefined;
  let plotted: { key: string; track: Track | undefined } | undefined;

  const theOutline = () => (outline ??= new Outline(opened()));

  function trackOf(subject: Subject): Track | undefined {
    const key = JSON.stringify(subject);
    if (plotted?.key !== key) {
      plotted?.track?.free();
      plotted = {
        key,
        track: Array.isArray(subject) ? Track.ofRoute(opened(), subject) : Track.along(opened(), subject),
      };
    }
    return plotted.track;
  }

  return {
    search: (text: string) => opened().search(text),
    summary: () => opened().summary(),
    surfacePoint: (ray: Float64Array) => opened().surfacePoint(ray),
    spellings: (point: number[], lane: string, s?: number) => opened().spellings(Float64Array.from(point), lane, s),

    show(layers: Layer[], hidden: string[], isolated: string[]) {
      const presences = opened().show(layers, hidden, isolated);
      return transfer({ presences, legends: layerLegends(layers) }, [presences.buffer]);
    },

    colouring(by: ColourBy, range: [number, number] | null) {
      const colouring = opened().colouring(by, range?.[0], range?.[1]);
      const { colours, legend } = colouring;
      colouring.free();
      return transfer({ colours, legend }, [colours.buffer]);
    },

    outline: (first: number, count: number) => theOutline().page(opened(), first, count),
    revealInOutline: (name: string) => theOutline().reveal(opened(), name),
    setOutlineOpen(row: number, isOpen: boolean) {
      theOutline().setOpen(opened(), row, isOpen);
    },

    labels: (view: number[], kinds: LabelKind[]) =>
      (labels ??= new Labels(opened())).place(opened(), Float64Array.from(view), kinds),

    profile: (subject: Subject, range?: [number, number]) =>
      trackOf(subject)?.profile(opened(), range?.[0], range?.[1]) ?? null,

    /** Null where the place is on a lane that is no part of the subject. */
    crossSection(subject: Subject, place: Place) {
      const track = trackOf(subject);
      if (!track) return null;
      if (typeof place === "number") return track.crossSection(opened(), place);
      const at =
        "lane" in place ? track.placeOf(opened(), place.lane, place.s) : track.nearest(opened(), place[0], place[1]);
      return at === undefined ? null : track.crossSection(opened(), at);
    },
  };
}
