import { html, svg, type SVGTemplateResult } from "lit/html.js";

const ICONS = {
  plus: svg`<path d="M10 4v12M4 10h12" />`,
  minus: svg`<path d="M4 10h12" />`,
  close: svg`<path d="m5.5 5.5 9 9m0-9-9 9" />`,
  check: svg`<path d="m4.5 10.5 3.5 3.5 7.5-8" />`,
  fit: svg`<path d="M3.5 7.5v-4h4m5 0h4v4m0 5v4h-4m-5 0h-4v-4" />`,
  top: svg`<path d="M3.5 3.5h13v13h-13zM3.5 10h13M10 3.5v13" />`,
  play: svg`<path class="solid" d="M6.5 4.5v11l9-5.5z" />`,
  pause: svg`<path class="solid" d="M6 4.5h2v11H6zm6 0h2v11h-2z" />`,
  step: svg`<path class="solid" d="M5 5.5v9l7-4.5z" /><path d="M15 5v10" />`,
  restart: svg`<path d="M4 10a6 6 0 1 0 2-4.5L4 7.5m0-4v4h4" />`,
  loop: svg`<path d="M4 10V8.5A2.5 2.5 0 0 1 6.5 6H16m-2.5-2.5L16 6l-2.5 2.5M16 10v1.5a2.5 2.5 0 0 1-2.5 2.5H4m2.5 2.5L4 14l2.5-2.5" />`,
  wheel: svg`<circle cx="10" cy="10" r="7" /><path d="M3 9h14m-7 0v8" />`,
  follow: svg`<path d="M2.5 6h10v8h-10zm10 3 5-2.5v7l-5-2.5" />`,
  source: svg`<path d="m6.5 6-4 4 4 4m7-8 4 4-4 4M11.2 4.5l-2.4 11" />`,
  plots: svg`<path d="M3 3v14h14M5.5 13c3 0 2.5-7 5.5-7s2 4 6 4" />`,
  copy: svg`<path d="M7 7h10v10H7zm6-3V3H3v10h1" />`,
  menu: svg`<path d="M3.5 5.5h13M3.5 10h13m-13 4.5h13" />`,
  search: svg`<circle cx="8.7" cy="8.7" r="5.2" /><path d="m12.5 12.5 4.3 4.3" />`,
  down: svg`<path d="m5.5 8 4.5 4.5L14.5 8" />`,
  right: svg`<path d="m8 5.5 4.5 4.5L8 14.5" />`,
  eye: svg`<path d="M2 10s3-5.5 8-5.5 8 5.5 8 5.5-3 5.5-8 5.5S2 10 2 10z" /><circle cx="10" cy="10" r="2.2" />`,
  hidden: svg`<path d="M2.5 8c4 5.5 11 5.5 15 0M10 12.2v3m-4.7-4.4-1.8 2.5m11.2-2.5 1.8 2.5" />`,
  isolate: svg`<circle cx="10" cy="10" r="7" /><circle class="solid" cx="10" cy="10" r="2" />`,
  north: svg`<path class="needle" d="m10 1.5 3.5 8.5h-7z" /><path class="tail" d="m10 18.5 3.5-8.5h-7z" />`,
};

/** An icon is a name from this file, or a drawing on the same 20 by 20 grid. */
export type Icon = keyof typeof ICONS | SVGTemplateResult;

export const icon = (name: Icon) =>
  html`<svg class="glyph" viewBox="0 0 20 20" aria-hidden="true">
    ${typeof name === "string" ? ICONS[name] : name}
  </svg>`;
