/** A lower number is served first. */
export type Priority = 0 | 1 | 2;

interface Job {
  id: number;
  priority: Priority;
  run(): void;
  drop(): void;
}

/** Runs one job in each task of the event loop, so that a request that arrives meanwhile can overtake or be cancelled. */
export class RequestQueue {
  #jobs: Job[] = [];
  #isScheduled = false;

  /** `schedule` calls its argument in a later task. */
  constructor(private readonly schedule: (task: () => void) => void) {}

  /** Jobs of one priority keep their order. */
  add<T>(id: number, priority: Priority, work: () => T): Promise<T> {
    return new Promise<T>((resolve, reject: (error: Error) => void) => {
      const run = () => {
        try {
          resolve(work());
        } catch (error) {
          reject(error as Error);
        }
      };
      const drop = () => {
        reject(new Error("the request was cancelled"));
      };
      this.#jobs.splice(this.#jobs.findLastIndex((job) => job.priority <= priority) + 1, 0, {
        id,
        priority,
        run,
        drop,
      });
      this.#scheduleNext();
    });
  }

  /** A job that has started runs to its end. */
  cancel(id: number): void {
    this.#jobs.find((job) => job.id === id)?.drop();
    this.#jobs = this.#jobs.filter((job) => job.id !== id);
  }

  #scheduleNext(): void {
    if (this.#isScheduled || this.#jobs.length === 0) return;
    this.#isScheduled = true;
    this.schedule(() => {
      this.#isScheduled = false;
      this.#jobs.shift()?.run();
      this.#scheduleNext();
    });
  }
}
