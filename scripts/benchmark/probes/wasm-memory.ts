// Follows the WebAssembly memory of the page or worker that it runs in, and of the workers that this one starts.

export interface MemoryReport {
  worker: string;
  /** 0 once the worker has been ended. */
  bytes: number;
  /** The earliest moment at which the worker can have had that size. */
  since: number;
}

/** On a clock that pages and workers share. */
export const now = () => performance.timeOrigin + performance.now();

/** Gives a function that tells the size of this thread's own memories. */
export function watchOwnMemory(): () => number {
  const memories = new Set<WebAssembly.Memory>();
  for (const name of ["instantiate", "instantiateStreaming"] as const) {
    const instantiate = WebAssembly[name] as (...inputs: unknown[]) => Promise<unknown>;
    const watched = async (...inputs: unknown[]) => {
      const made = (await instantiate(...inputs)) as WebAssembly.Instance | WebAssembly.WebAssemblyInstantiatedSource;
      const { exports } = "instance" in made ? made.instance : made;
      for (const value of Object.values(exports)) if (value instanceof WebAssembly.Memory) memories.add(value);
      return made;
    };
    Object.assign(WebAssembly, { [name]: watched });
  }
  return () => [...memories].reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
}

/** Takes the reports out of each worker's messages before their owner sees them. */
export function watchWorkers(onReport: (report: MemoryReport) => void): void {
  globalThis.Worker = class extends Worker {
    readonly #name = crypto.randomUUID();

    constructor(...inputs: ConstructorParameters<typeof Worker>) {
      super(...inputs);
      this.addEventListener("message", (event) => {
        const report = (event.data as { memoryReport?: MemoryReport } | null)?.memoryReport;
        if (!report) return;
        event.stopImmediatePropagation();
        onReport({ ...report, worker: this.#name + report.worker });
      });
    }

    override terminate(): void {
      super.terminate();
      onReport({ worker: this.#name, bytes: 0, since: now() });
    }
  };
}

/** The sum over all workers, after each report. */
export function totals(reports: MemoryReport[]): number[] {
  const sizes = new Map<string, number>();
  return reports
    .toSorted((a, b) => a.since - b.since)
    .map(({ worker, bytes }) => [...sizes.set(worker, bytes).values()].reduce((sum, size) => sum + size));
}
