// Holds what all overlays share. Each has a worker of its own, so that removing it stops its work and frees its memory.

import { ModuleWorker } from "../../engine/client.js";
import type { OpenQuestion } from "../../engine/protocol.js";
import { carriedKey } from "../../io/carried-files.js";
import { decoded } from "../../io/fetch-map.js";
import { addressOf } from "../../io/map-source.js";
import { counted } from "../../ui/format.js";
import { causeOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import { type Setting, type Settings, settingsText } from "./settings.js";

export type Tools = ModuleWorker<"tools">;

export type Reading<Summary> =
  | { state: "reading"; fraction?: number }
  | { state: "asking"; asked: OpenQuestion }
  | { state: "failed"; cause: string }
  | { state: "read"; summary: Summary; worker: Tools };

let slots = 0;

export abstract class Overlay<Summary = unknown> {
  @reactive accessor reading: Reading<Summary> = { state: "reading" };
  @reactive accessor isShown = true;
  /** It takes this slot and the next one among the view's overlays. */
  readonly slot = (slots += 2);
  /** Resolves once the latest reading has ended, in whichever way. */
  done: Promise<unknown> = Promise.resolve();

  #worker: Tools | undefined;

  /** One that has no files has an address. */
  constructor(
    readonly files: File[],
    readonly address?: string,
  ) {}

  get name(): string {
    const [first, ...others] = this.files;
    return `${first?.name.length ? first.name : "Overlay"}${others.length > 0 ? ` and ${counted(others.length, "more file")}` : ""}`;
  }

  /** Lists what names it in the `overlays` option. */
  get sources(): string[] {
    if (this.address !== undefined) return [this.address];
    const addresses = this.files.flatMap((file) => addressOf(file)?.href ?? []);
    return addresses.length === this.files.length ? addresses : [carriedKey(this.files)];
  }

  get summary(): Summary | undefined {
    return this.reading.state === "read" ? this.reading.summary : undefined;
  }

  get worker(): Tools | undefined {
    return this.reading.state === "read" ? this.reading.worker : undefined;
  }

  get isBusy(): boolean {
    return this.reading.state === "reading";
  }

  /** An overlay may be meant to be seen, and still wait for the user's consent. */
  get isWanted(): boolean {
    return this.isShown;
  }

  protected abstract get ownSettings(): Setting[];

  get settings(): string {
    return settingsText([["hidden", !this.isWanted], ...this.ownSettings]);
  }

  /** Takes settings, and reads the files if they have not been read that way. */
  abstract apply(settings: Settings): void;

  setShown(isShown: boolean): void {
    this.isShown = isShown;
  }

  /** Runs a job in a new worker, in place of any earlier one. The job's result is the new state. */
  protected start(
    job: (worker: Tools, onProgress: (fraction: number) => void) => Promise<Reading<Summary>>,
  ): Promise<void> {
    const [worker, before] = [new ModuleWorker("tools"), this.#worker];
    [this.#worker, this.reading] = [worker, { state: "reading" }];
    before?.end();
    const settle = (reading: Reading<Summary>) => {
      if (this.#worker !== worker) return;
      this.reading = reading;
      if (reading.state === "failed" || reading.state === "asking") this.#endWorker();
    };
    const fail = (error: unknown) => {
      settle({ state: "failed", cause: causeOf(error) });
    };
    worker.ended.addEventListener("abort", () => {
      fail(worker.ended.reason);
    });
    const onProgress = (fraction: number) => {
      settle({ state: "reading", fraction });
    };
    return (this.done = job(worker, onProgress).then(settle, fail));
  }

  #endWorker(): void {
    const worker = this.#worker;
    this.#worker = undefined;
    worker?.end();
  }

  /** Resolves to nothing while the overlay is hidden or unread. A worker that ends reports that itself. */
  protected async ask<T>(request: (worker: Tools) => Promise<T>): Promise<T | undefined> {
    const { worker, isShown } = this;
    return worker && isShown ? request(worker).catch(() => undefined) : undefined;
  }

  close(): void {
    this.#endWorker();
    this.reading = { state: "failed", cause: "it has been removed" };
  }
}

/** Stands for an entry of the `overlays` option while its files are being fetched, or if they cannot be had. */
export class Placeholder extends Overlay<never> {
  #settings: Setting[] = [];

  constructor(address: string) {
    super([], address);
  }

  override get name(): string {
    return decoded(
      this.address
        ?.replace(/^file:(.*)~\w*$/, "$1")
        .replace(/\?.*/, "")
        .split("/")
        .at(-1) ?? "",
    );
  }

  protected get ownSettings(): Setting[] {
    return this.#settings;
  }

  apply(settings: Settings): void {
    [this.isShown, this.#settings] = [!settings.has("hidden"), [...settings].filter(([name]) => name !== "hidden")];
  }
}

export const isBeingFetched = (overlay: Overlay) => overlay instanceof Placeholder && overlay.isBusy;
