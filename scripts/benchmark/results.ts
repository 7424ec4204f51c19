// The samples of a run, and why some are missing.

import type { Backend } from "./tab.ts";

export type Contender =
  Backend | "odrviewer.io" | "floor" | "engine" | "native" | "native scene" | "xodr" | "one thread";

/** Times are in milliseconds, and memory is in bytes. */
export type Measure =
  | "load"
  | "first roads"
  | "editing"
  | "checking"
  | "bytes fetched"
  | "code fetched"
  | "moving frame"
  | "reopening"
  | "cancelling"
  | "picking"
  | "task while loading"
  | "task after loading"
  | "task while driving"
  | "placing cars"
  | "second driven"
  | "scan"
  | "whole frame"
  | "street frame"
  | "horizon frame"
  | "draw calls"
  | "idle frames"
  | "memory"
  | "memory with a car"
  | "page memory"
  | "resident memory"
  | "early memory"
  | "late memory"
  | "early heap"
  | "late heap";

export type Note = (measure: Measure, value: number) => void;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** What one contender did on one map. */
export class Series {
  readonly #samples = new Map<Measure, number[]>();
  #attempts = 0;
  failure: string | undefined;

  constructor(
    readonly map: string,
    readonly contender: Contender,
  ) {}

  get hasRun(): boolean {
    return this.#attempts > 0;
  }

  /** A failure is kept, with what was measured before it. */
  async attempt(trial: (note: Note) => Promise<void> | void): Promise<void> {
    this.#attempts++;
    const start = Date.now();
    try {
      await trial((measure, value) => this.#samples.set(measure, [...(this.#samples.get(measure) ?? []), value]));
    } catch (error) {
      // Playwright puts the name of its call before a message, and a trace after it.
      this.failure = String(error)
        .split("\n")[0]
        ?.replace(/^((\w*Error|\w+\.\w+): )+/, "");
    }
    const seconds = ((Date.now() - start) / 1000).toFixed(0);
    console.error(`${this.map}, ${this.contender}: ${this.failure ?? "done"} after ${seconds} s`);
  }

  /** None unless every attempt gave one, so that a failure is not hidden by the runs that went well. */
  samples(measure: Measure): number[] {
    const samples = this.#samples.get(measure) ?? [];
    return samples.length === this.#attempts ? samples : [];
  }
}

export class Results {
  readonly all: Series[] = [];

  of(map: string, contender: Contender): Series {
    const known = this.all.find((series) => series.map === map && series.contender === contender);
    const series = known ?? new Series(map, contender);
    if (!known) this.all.push(series);
    return series;
  }
}
