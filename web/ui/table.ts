import { html, nothing, type TemplateResult } from "lit/html.js";

export const row = (label: string, value: string | TemplateResult[]) =>
  html`<tr>
    <th scope="row">${label}</th>
    <td>${value}</td>
  </tr>`;

/** Returns nothing if the table would be empty. */
export function table(rows: (TemplateResult | typeof nothing)[], caption?: string) {
  if (rows.every((each) => each === nothing)) return nothing;
  return html`<table>
    ${
      caption
        ? html`<caption class="caption">
            ${caption}
          </caption>`
        : nothing
    }
    ${rows}
  </table>`;
}
