import { html, nothing } from "lit/html.js";
import { live } from "lit/directives/live.js";
import type { Candidate } from "../../engine/protocol.js";
import { keepFocus, moveFocus, onLeaving } from "../../ui/controls.js";
import { amount } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { guessFilter } from "../table/filter-guess.js";
import { openFilter } from "../table/index.js";
import { type Search, searchOf } from "./search.js";

async function choose(map: OpenMap, candidate: Candidate): Promise<void> {
  searchOf(map).close();
  searchOf(map).chosen = candidate;
  const message = `Read as ${candidate.reading}. ${candidate.note}`;
  map.ui.notify(candidate.item ? undefined : { message, isError: false, subjects: ["selection"] });
  await Promise.all([map.ui.focus(), searchOf(map).goTo(candidate)]);
}

async function submit(map: OpenMap, event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const { text } = searchOf(map);
  const guess = guessFilter(text);
  const tryFilter = async (showsFault: boolean) => {
    const isFilter = await openFilter(map, text, showsFault);
    if (isFilter) searchOf(map).close();
    return isFilter;
  };
  if (guess?.comesFirst && (await tryFilter(guess.showsFault === "at once"))) return;
  const matches = await searchOf(map).find(text, true);
  const best = matches?.candidates[0];
  if (matches && !best && guess) await tryFilter(guess.showsFault !== "never");
  if (best && matches.isCertain) await choose(map, best);
  else if (best) await map.ui.focus(".search .choice");
}

/** The up and down keys move through the box and its list. */
function onKey(map: OpenMap, event: KeyboardEvent): void {
  const box = (event.currentTarget as Element).querySelector("input");
  if (event.key === "Escape") {
    searchOf(map).close();
    void map.ui.focus();
  } else if (!moveFocus(event, "input, .choice")) {
    // Typing while the list has the focus goes to the box.
    if (/^(\S|Backspace)$/.test(event.key) && event.target !== box) {
      box?.focus();
      event.stopPropagation();
    }
    return;
  }
  event.preventDefault();
}

function results(map: OpenMap) {
  const { matches, isSubmitted } = searchOf(map);
  if (!matches?.candidates.length) {
    return matches?.miss && isSubmitted ? html`<p class="panel popup miss" role="alert">${matches.miss}</p>` : nothing;
  }
  const reading = ({ reading }: Candidate, before?: Candidate) =>
    reading === before?.reading ? nothing : html`<li class="reading quiet">Read as ${reading}</li>`;
  const entry = (candidate: Candidate, index: number, all: Candidate[]) =>
    html`${reading(candidate, all[index - 1])}
      <li>
        <button type="button" class="choice" @click=${() => choose(map, candidate)}>
          <b>${candidate.title}</b> <span class="quiet">${candidate.note}</span>
        </button>
      </li>`;
  return html`<ul class="panel popup" aria-label="Matches" @mousedown=${keepFocus}>
    ${matches.candidates.map(entry)}
    ${matches.unlisted > 0 ? html`<li class="status quiet">and ${amount(matches.unlisted)} more</li>` : nothing}
  </ul>`;
}

/** Submitted text is selected, so that typing replaces it. */
function selectIfDone(search: Search, { target }: Event): void {
  if (search.isSubmitted) (target as HTMLInputElement).select();
}

/** The first click keeps that selection. A second click places the caret. */
function onPress(search: Search, event: MouseEvent): void {
  const box = event.target as HTMLInputElement;
  if (!search.isSubmitted || box.matches(":focus")) return;
  event.preventDefault();
  box.focus();
}

/** Pasted text starts a new search, unless it replaces a part of the text or completes what is being typed. */
function onPaste(search: Search, event: ClipboardEvent): void {
  const box = event.target as HTMLInputElement;
  const isLine = /\S[\s=:,]+\S/.test(event.clipboardData?.getData("text") ?? "");
  const isSecondLine = isLine && /\d/.test(box.value);
  if (box.selectionStart === box.selectionEnd && (search.isSubmitted || isSecondLine)) box.select();
}

export function searchBox(map: OpenMap) {
  const search = searchOf(map);
  const close = () => {
    search.close();
  };
  const move = (event: KeyboardEvent) => {
    onKey(map, event);
  };
  return html`<form
    class="panel search"
    role="search"
    @submit=${(event: SubmitEvent) => submit(map, event)}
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
      @focus=${selectIfDone.bind(null, search)}
      @mousedown=${onPress.bind(null, search)}
      @paste=${onPaste.bind(null, search)}
      @input=${({ target }: { target: HTMLInputElement }) => search.find(target.value, false)}
    />
    ${results(map)}
  </form>`;
}
