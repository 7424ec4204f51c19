import { html, nothing, svg } from "lit";
import type { Command } from "../commands.js";

export type Run = (command: Command) => void;

const ICONS = {
  plus: svg`<path d="M10 4v12M4 10h12" />`,
  minus: svg`<path d="M4 10h12" />`,
  close: svg`<path d="m5.5 5.5 9 9m0-9-9 9" />`,
  fit: svg`<path d="M3.5 7.5v-4h4m5 0h4v4m0 5v4h-4m-5 0h-4v-4" />`,
  top: svg`<path d="M3.5 3.5h13v13h-13zM3.5 10h13M10 3.5v13" />`,
  play: svg`<path class="solid" d="M6.5 4.5v11l9-5.5z" />`,
  pause: svg`<path class="solid" d="M6 4.5h2v11H6zm6 0h2v11h-2z" />`,
  follow: svg`<path d="M2.5 6h10v8h-10zm10 3 5-2.5v7l-5-2.5" />`,
  route: svg`<circle cx="5" cy="15" r="2" /><circle cx="15" cy="5" r="2" /><path d="M7 15h5a2.5 2.5 0 0 0 0-5H8a2.5 2.5 0 0 1 0-5h5" />`,
  arrows: svg`<path d="M6.5 16.5v-13m-3 3 3-3 3 3m4-3v13m-3-3 3 3 3-3" />`,
  source: svg`<path d="m6.5 6-4 4 4 4m7-8 4 4-4 4M11.2 4.5l-2.4 11" />`,
  north: svg`<path class="needle" d="m10 1.5 3.5 8.5h-7z" /><path class="tail" d="m10 18.5 3.5-8.5h-7z" />`,
};

/** `isPressed` makes it a switch. */
export function iconButton(icon: keyof typeof ICONS, label: string, onClick: () => void, isPressed?: boolean) {
  return html`<button
    class="icon ${icon}"
    aria-label=${label}
    title=${label}
    aria-pressed=${isPressed ?? nothing}
    @click=${onClick}
  >
    <svg viewBox="0 0 20 20" aria-hidden="true">${ICONS[icon]}</svg>
  </button>`;
}

export function commandButton(
  run: Run,
  command: Command,
  icon: keyof typeof ICONS,
  label: string,
  isPressed?: boolean,
) {
  return iconButton(
    icon,
    label,
    () => {
      run(command);
    },
    isPressed,
  );
}

/** An item's name, which selects it when clicked. */
export function laneLink(run: Run, id: string) {
  return html`<button
    class="lane"
    @click=${() => {
      run((map) => map.select(id));
    }}
  >
    ${id}
  </button>`;
}
