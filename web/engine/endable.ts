/** Something that runs until it is ended, such as a worker. */
export class Endable {
  readonly #ending = new AbortController();
  /** Is aborted, with the reason, once this has been ended or has died. */
  readonly ended = this.#ending.signal;

  endWith(signal: AbortSignal): void {
    const end = () => {
      this.end(signal.reason);
    };
    signal.addEventListener("abort", end, { signal: this.ended });
  }

  end(reason?: unknown): void {
    this.#ending.abort(reason);
  }
}
