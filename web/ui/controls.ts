import { html, nothing } from "lit/html.js";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { type Icon, icon } from "./icons.js";

/** `isPressed` makes the button a toggle. */
export function iconButton(name: Icon, label: string, onClick: () => void, isPressed?: boolean) {
  return html`<button
    class="icon ${typeof name === "string" ? `icon-${name}` : ""}"
    aria-label=${label}
    title=${label}
    aria-pressed=${isPressed ?? nothing}
    @click=${onClick}
  >
    ${icon(name)}
  </button>`;
}

export function checkbox(label: string, isChecked: boolean, onChange: (isChecked: boolean) => void) {
  const change = ({ target }: { target: HTMLInputElement }) => {
    onChange(target.checked);
  };
  return html`<label class="check"
    ><input type="checkbox" .checked=${live(isChecked)} @change=${change} />${label}</label
  >`;
}

/** `titles` maps each value to its title. */
export function chooser<T extends string>(
  label: string,
  titles: Record<T, string>,
  chosen: T,
  onChange: (value: T) => void,
) {
  const change = ({ target }: { target: HTMLSelectElement }) => {
    onChange(target.value as T);
  };
  const options = Object.entries<string>(titles).map(
    ([value, title]) => html`<option value=${value} .selected=${live(value === chosen)}>${title}</option>`,
  );
  return html`<label class="chooser"
    >${label}<select @change=${change}>
      ${options}
    </select></label
  >`;
}

/** A chip is a small toggle with a word on it. */
export function chip(label: string, isPressed: boolean, onClick: () => void) {
  return html`<button class="chip" aria-pressed=${isPressed} @click=${onClick}>${label}</button>`;
}

/** Opens the browser's dialog for files. The same files can be chosen again. */
export function fileChip(label: string, onChoose: (files: File[]) => unknown, { accept = "", multiple = false }) {
  const choose = ({ target }: { target: HTMLInputElement }) => {
    if (target.files?.length) onChoose([...target.files]);
    target.value = "";
  };
  return html`<label class="chip">
    ${label}<input class="unseen" type="file" accept=${accept} ?multiple=${multiple} @change=${choose} />
  </label>`;
}

/** Calls back once the focus has left a popup and what opened it. */
export function onLeaving(close: () => void) {
  return ({ currentTarget, relatedTarget }: FocusEvent) => {
    if (!(currentTarget as Element).contains(relatedTarget as Node | null)) close();
  };
}

/** The up and down keys move the focus among the matches within the listening element. Says whether the key was one. */
export function moveFocus({ key, target, currentTarget }: KeyboardEvent, selector: string): boolean {
  const stops = [...(currentTarget as Element).querySelectorAll<HTMLElement>(selector)];
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step) stops.at((stops.indexOf(target as HTMLElement) + step) % stops.length)?.focus();
  return step !== undefined;
}

/** Safari gives no focus to a button that is clicked, so a popup would close before the click. */
export function keepFocus(event: Event): void {
  event.preventDefault();
}

/** Works like Lit's `repeat`, but builds the items at once, so that the state they read is tracked. */
export function keyedList<T>(
  items: T[],
  keyOf: (item: T, index: number) => unknown,
  build: (item: T, index: number) => unknown,
) {
  const built = items.map(build);
  return repeat(items, keyOf, (_, index) => built[index]);
}
