import { html, nothing } from "lit";
import { commands } from "../commands.js";
import type { OpenMap } from "../open-map.js";
import { commandButton, type Run } from "./controls.js";
import { fixed } from "./format.js";

/** Two or three numbers, as logs print them. Beside a semicolon or a bare space, a comma is a decimal one. */
function parsePosition(text: string): number[] | undefined {
  const bare = text
    .replace(/[()[\]]|\b[xyz]\s*[:=]?/gi, " ")
    .replaceAll("−", "-")
    .trim();
  const words = bare.split(/[;\s]/.test(bare) ? /[;\s]+|,\s+/ : ",").map((word) => word.replace(/,$/, ""));
  const numbers = words.map((word) => Number(word.replace(",", ".") || NaN));
  return [2, 3].includes(numbers.length) && numbers.every(Number.isFinite) ? numbers : undefined;
}

/** Says why nothing was selected, if so. */
async function search(map: OpenMap, text: string): Promise<string> {
  const [x, y, z] = parsePosition(text) ?? [];
  if (x === undefined || y === undefined) {
    return map.select(text).then(
      () => "",
      () => `"${text}" is neither a name in this map nor a position.`,
    );
  }
  if (await map.goTo(x, y, z)) return "";
  const { lat, lon } = await map.locate(x, y, z);
  return lat === null || lon === null
    ? "No lane is there."
    : `No lane is there, at ${fixed(lat, 7)}, ${fixed(lon, 7)}.`;
}

async function submit(map: OpenMap, run: Run, event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const input = (event.target as HTMLFormElement).querySelector("input");
  if (!input?.value.trim()) return;
  input.setCustomValidity(await search(map, input.value.trim()));
  if (input.reportValidity()) run(commands.fitSelection);
}

export function tools(map: OpenMap, run: Run) {
  const forgetMessage = ({ target }: { target: HTMLInputElement }) => {
    target.setCustomValidity("");
  };
  const legend = html`<ul class="panel legend" aria-label="Arrows">
    <li class="direction">Direction</li>
    <li class="successor">Successor</li>
    <li class="lane-change">Lane change</li>
  </ul>`;
  return html`<div class="panel tools">
      <form role="search" novalidate @submit=${(event: SubmitEvent) => submit(map, run, event)}>
        <input type="search" aria-label="Lane or position" placeholder="Lane, or x y z" @input=${forgetMessage} />
      </form>
      ${commandButton(run, commands.route, "route", "Plan a route (R)", map.routing.isPicking)}
      ${commandButton(run, commands.arrows, "arrows", "Arrows (A)", map.showsArrows)}
    </div>
    ${map.showsArrows ? legend : nothing}`;
}
