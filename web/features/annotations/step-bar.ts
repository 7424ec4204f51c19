import { html, nothing } from "lit/html.js";
import type { Step } from "../../io/annotations.js";
import { icon } from "../../ui/icons.js";

/** A button at either end stays in the order of the Tab key, so that the focus is not lost there. */
export function stepBar(steps: Step[], index: number, go: (index: number) => void) {
  const step = steps[index];
  if (!step) return nothing;
  const move = (by: number) => {
    if (steps[index + by]) go(index + by);
  };
  const onKey = (event: KeyboardEvent) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    move(by);
  };
  const button = (by: number, label: string) =>
    html`<button
      class="icon ${by < 0 ? "backward" : "forward"}"
      aria-label=${label}
      title=${label}
      aria-disabled=${!steps[index + by]}
      @click=${move.bind(null, by)}
    >
      ${icon("right")}
    </button>`;
  return html`<section class="panel steps covering" aria-label="Steps" @keydown=${onKey}>
    <div aria-live="polite">
      <h2><span class="quiet">${index + 1} of ${steps.length}</span> ${step.name}</h2>
      <p>${step.text}</p>
    </div>
    ${button(-1, "Previous step")} ${button(1, "Next step")}
  </section>`;
}
