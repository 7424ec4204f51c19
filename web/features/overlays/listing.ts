// Makes the overlays of a map what the `overlays` option says, and writes that option.

import type { OverlayKind } from "../../engine/protocol.js";
import { fetchNamed, isCarried } from "../../io/carried-files.js";
import { messageOf } from "../../util/message-of.js";
import { type Entry, isList, parseEntries, parseList } from "./entries.js";
import { type Overlay, Placeholder } from "./overlay.js";
import { Settings } from "./settings.js";
import { overlaysAmong } from "./sort-files.js";
import { isTileAddress } from "./tile-source.js";

const FETCHES_AT_ONCE = 6;

export interface OverlayList {
  all: Overlay[];
  readonly credentials: RequestCredentials;
  create(kind: OverlayKind, files: File[], address?: string): Overlay;
  /** Says that some settings are not understood. */
  report(overlay: Overlay, settings: Settings): void;
}

export class Listing {
  /** Holds the sources in each list that has been fetched. */
  lists = new Map<string, string[]>();
  #applying = new AbortController();

  constructor(private readonly list: OverlayList) {}

  /** A list stands for its sources while they are all there. */
  get text(): string {
    const present = new Set(this.list.all.flatMap(({ sources }) => sources));
    const whole = [...this.lists].filter(([, sources]) => sources.every((source) => present.has(source)));
    const listed = new Set(whole.flatMap(([, sources]) => sources));
    const entries = this.list.all.flatMap(({ sources, settings }) =>
      sources.map((source, index) => source + (index === 0 ? settings : "")).filter((entry) => !listed.has(entry)),
    );
    return [...new Set([...whole.map(([address]) => address), ...entries])].join(" ");
  }

  stop(): void {
    this.#applying.abort();
  }

  #settle(overlay: Overlay, settings: Settings): void {
    overlay.apply(settings);
    this.list.report(overlay, settings);
  }

  /**
   * Keeps the overlays that the entries name, closes the others, and gives a placeholder for each new entry. Of the
   * entries that name one source, the last one's settings hold.
   */
  #keep(entries: Entry[]): Map<Placeholder, Entry> {
    const [left, waiting] = [new Map(entries.map((entry) => [entry.source, entry])), new Map<Placeholder, Entry>()];
    const kept = this.list.all.filter((overlay) => {
      const own = overlay.sources.flatMap((source) => left.get(source) ?? []);
      const stays = own.length === overlay.sources.length && !(overlay instanceof Placeholder);
      if (own[0] && stays) this.#settle(overlay, own[0].settings);
      else overlay.close();
      for (const { source } of stays ? own : []) left.delete(source);
      return stays;
    });
    for (const entry of left.values()) {
      const placeholder = new Placeholder(entry.source);
      placeholder.apply(entry.settings);
      waiting.set(placeholder, entry);
    }
    this.list.all = [...kept, ...waiting.keys()];
    return waiting;
  }

  #replace(placeholders: Placeholder[], make: () => Overlay, settings: Settings): void {
    const { list } = this;
    // The user may have removed it meanwhile.
    if (!placeholders[0] || !list.all.includes(placeholders[0])) return;
    const [overlay, gone] = [make(), new Set<Overlay>(placeholders.slice(1))];
    list.all = list.all.filter((each) => !gone.has(each)).map((each) => (each === placeholders[0] ? overlay : each));
    this.#settle(overlay, settings);
  }

  /** A list that cannot be fetched stays an entry, and so gets its message. */
  async #expand(entry: Entry, signal: AbortSignal): Promise<Entry[]> {
    const fetching = isList(entry.source)
      ? fetchNamed(entry.source, { signal, credentials: this.list.credentials })
      : undefined;
    const text = await fetching?.then(([file]) => file?.text()).catch(() => undefined);
    if (text === undefined) return [entry];
    const inner = parseList(text, entry);
    if (inner.length > 0)
      this.lists.set(
        entry.source,
        inner.map(({ source }) => source),
      );
    return inner;
  }

  async #fetch(waiting: Map<Placeholder, Entry>, signal: AbortSignal): Promise<Map<Placeholder, File[]>> {
    const [queue, fetched] = [[...waiting], new Map([...waiting.keys()].map((each) => [each, [] as File[]]))];
    const work = async () => {
      for (let next; (next = queue.shift()) && !signal.aborted;) {
        const [placeholder, { source, settings }] = next;
        try {
          if (isCarried(source) || !isTileAddress(source))
            fetched.set(placeholder, await fetchNamed(source, { signal, credentials: this.list.credentials }));
          else this.#replace([placeholder], () => this.list.create("tiles", [], source), settings);
        } catch (error) {
          placeholder.reading = { state: "failed", cause: messageOf(error).replace(/\bthe map\b/, "it") };
        }
      }
    };
    await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, work));
    return fetched;
  }

  async #open(waiting: Map<Placeholder, Entry>, signal: AbortSignal): Promise<void> {
    const fetched = [...(await this.#fetch(waiting, signal))];
    const owners = new Map(
      fetched.flatMap(([placeholder, files]) => files.map((file) => [file, placeholder] as const)),
    );
    const firsts = new Map(fetched.map(([placeholder, files]) => [files[0], waiting.get(placeholder)]));
    const isApart = (file: File) => firsts.get(file)?.isApart ?? false;
    const found = await overlaysAmong([...owners.keys()], isApart).catch((error: unknown) => messageOf(error));
    if (signal.aborted) return;
    for (const { kind, files } of typeof found === "string" ? [] : found) {
      const placeholders = [...new Set(files.flatMap((file) => owners.get(file) ?? []))];
      if (kind)
        this.#replace(
          placeholders,
          () => this.list.create(kind, files),
          firsts.get(files[0])?.settings ?? new Settings(),
        );
    }
    const cause = typeof found === "string" ? found : "it is no recording, point cloud, orthophoto or GeoJSON";
    for (const placeholder of owners.values()) placeholder.reading = { state: "failed", cause };
  }

  /** Resolves once all is fetched, though not yet read. */
  async apply(text: string): Promise<void> {
    this.stop();
    const { signal } = (this.#applying = new AbortController());
    const given = parseEntries(text);
    const hasList = given.some(({ source }) => isList(source));
    if (hasList && this.list.all.length === 0) this.#keep(given);
    const entries = hasList ? (await Promise.all(given.map((entry) => this.#expand(entry, signal)))).flat() : given;
    if (!signal.aborted) await this.#open(this.#keep(entries), signal);
  }
}
