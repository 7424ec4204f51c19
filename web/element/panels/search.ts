import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Candidate } from "../../generated/Candidate.js";
import type { Desk } from "../desk.js";
import type { OpenMap } from "../open-map.js";
import { icon, keepFocus, onLeaving } from "./controls.js";
import { amount } from "./format.js";

async function choose(map: OpenMap, desk: Desk, candidate: Candidate): Promise<void> {
  map.search.close();
  map.search.chosen = candidate;
  const message = `Read as ${candidate.reading}. ${candidate.note}`;
  desk.tell(candidate.item ? undefined : { message, isError: false, subjects: ["selection"] });
  await Promise.all([desk.focus(), map.goTo(candidate)]);
}

async function submit(map: OpenMap, desk: Desk, event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const matches = await map.search.look(map.search.text, true);
  const best = matches?.candidates[0];
  if (best && matches.isCertain) await choose(map, desk, best);
  else if (best) await desk.focus(".search .choice");
}

/** Up and down go through the box and its list. */
function onKey({ search }: OpenMap, desk: Desk, event: KeyboardEvent): void {
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("input, .choice")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    stops.at((stops.indexOf(event.target as HTMLElement) + step) % stops.length)?.focus();
  } else if (event.key === "Escape") {
    search.close();
    void desk.focus();
  } else {
    // Typing on, from the list, goes to the box.
    if (/^(\S|Backspace)$/.test(event.key) && event.target !== stops[0]) {
      stops[0]?.focus();
      event.stopPropagation();
    }
    return;
  }
  event.preventDefault();
}

function results(map: OpenMap, desk: Desk) {
  const { matches, isSubmitted } = map.search;
  if (!matches?.candidates.length) {
    return matches?.miss && isSubmitted ? html`<p class="panel popup miss" role="alert">${matches.miss}</p>` : nothing;
  }
  const reading = ({ reading }: Candidate, before?: Candidate) =>
    reading === before?.reading ? nothing : html`<li class="reading quiet">Read as ${reading}</li>`;
  const entry = (candidate: Candidate, index: number, all: Candidate[]) =>
    html`${reading(candidate, all[index - 1])}
      <li>
        <button type="button" class="choice" @click=${() => choose(map, desk, candidate)}>
          <b>${candidate.title}</b> <span class="quiet">${candidate.note}</span>
        </button>
      </li>`;
  return html`<ul class="panel popup" aria-label="Matches" @mousedown=${keepFocus}>
    ${matches.candidates.map(entry)}
    ${matches.unlisted > 0 ? html`<li class="status quiet">and ${amount(matches.unlisted)} more</li>` : nothing}
  </ul>`;
}

/** Text that has been searched for is done with, so a new line takes its place. */
function selectIfDone({ search }: OpenMap, { target }: Event): void {
  if (search.isSubmitted) (target as HTMLInputElement).select();
}

/** A click would put the caret in place of that selection. A second click does. */
function onPress({ search }: OpenMap, event: MouseEvent): void {
  const box = event.target as HTMLInputElement;
  if (!search.isSubmitted || box.matches(":focus")) return;
  event.preventDefault();
  box.focus();
}

/** What is pasted is a search of its own, unless it replaces a part of the text or completes what is being typed. */
function onPaste({ search }: OpenMap, event: ClipboardEvent): void {
  const box = event.target as HTMLInputElement;
  const isLine = /\S[\s=:,]+\S/.test(event.clipboardData?.getData("text") ?? "");
  const isSecondLine = isLine && /\d/.test(box.value);
  if (box.selectionStart === box.selectionEnd && (search.isSubmitted || isSecondLine)) box.select();
}

export function searchBox(map: OpenMap, desk: Desk) {
  const { search } = map;
  const close = () => {
    search.close();
  };
  const move = (event: KeyboardEvent) => {
    onKey(map, desk, event);
  };
  return html`<form
    class="panel search"
    role="search"
    @submit=${(event: SubmitEvent) => submit(map, desk, event)}
    @keydown=${move}
    @focusout=${onLeaving(close)}
  >
    ${icon("search")}
    <input
      type="search"
      aria-label="Search the map"
      placeholder="Id, name, x y, lat lon, or a line from a log"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      .value=${live(search.text)}
      @focus=${selectIfDone.bind(null, map)}
      @mousedown=${onPress.bind(null, map)}
      @paste=${onPaste.bind(null, map)}
      @input=${({ target }: { target: HTMLInputElement }) => search.look(target.value, false)}
    />
    ${results(map, desk)}
  </form>`;
}
