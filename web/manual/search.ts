// Searches the manual in the reader's browser.

import { html, nothing, render } from "lit/html.js";
import MiniSearch from "minisearch";
import { pageElement } from "../ui/page-element.js";
import type { Section } from "./section.js";

const MAX_RESULTS = 20;
/** An excerpt has about this many characters before the first match, and this many in all. */
const [LEAD, EXCERPT] = [60, 220];

const [box, results] = [pageElement("#search", HTMLInputElement), pageElement("#results", HTMLElement)];
let indexing: Promise<MiniSearch<Section>> | undefined;

async function readIndex(): Promise<MiniSearch<Section>> {
  const fields = ["page", "title", "text"];
  const index = new MiniSearch<Section>({
    fields,
    storeFields: fields,
    searchOptions: { boost: { title: 3, page: 2 }, prefix: true, fuzzy: 0.15 },
  });
  index.addAll((await (await fetch("sections.json")).json()) as Section[]);
  return index;
}

function excerpt(text: string, terms: string[]) {
  // Splitting by a group puts the matches at the odd places.
  const match = new RegExp(`\\b(${terms.map((term) => term.replace(/\W/g, "\\$&")).join("|")})\\b`, "i");
  const start = text.lastIndexOf(" ", Math.max(text.search(match) - LEAD, 0)) + 1;
  const parts = text.slice(start, start + EXCERPT).split(match);
  const marked = parts.map((part, index) => (index % 2 ? html`<mark>${part}</mark>` : part));
  return html`${start > 0 ? "… " : ""}${marked}${start + EXCERPT < text.length ? "…" : ""}`;
}

function listOf(index: MiniSearch<Section>, words: string) {
  const withAll = index.search(words, { combineWith: "AND" });
  const found = (withAll.length > 0 ? withAll : index.search(words)).slice(0, MAX_RESULTS);
  const entries = found.map((result) => {
    const { id, page, title, text } = result as unknown as Section;
    return html`<li>
      <a href=${id}>${page === title ? page : `${page}: ${title}`}</a>
      <p>${excerpt(text, result.terms)}</p>
    </li>`;
  });
  return html`<h1 role="status">${found.length > 0 ? "Results" : "Nothing found"} for “${words}”</h1>
    <ol>
      ${entries}
    </ol>`;
}

async function search(): Promise<void> {
  const index = box.value.trim() && (await (indexing ??= readIndex()).catch(() => (indexing = undefined)));
  const words = box.value.trim();
  results.hidden = !words;
  const failure = html`<p role="alert">The search could not be fetched. Check the connection, and type again.</p>`;
  render(words ? (index ? listOf(index, words) : failure) : nothing, results);
}

/** A result on the page that is open only changes the fragment. */
async function followAddress(): Promise<void> {
  box.value = new URLSearchParams(location.hash.slice(1)).get("search") ?? "";
  await search();
  document.querySelector(":target")?.scrollIntoView();
}

box.addEventListener("input", () => {
  // Back then returns to the results.
  history.replaceState(null, "", `#${box.value && new URLSearchParams({ search: box.value }).toString()}`);
  scrollTo(0, 0);
  void search();
});
box.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") results.querySelector("a")?.click();
});
addEventListener("hashchange", () => void followAddress());
void followAddress();
