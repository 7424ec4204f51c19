// Figures and tables in Markdown.

export type Unit = (value: number) => string;

export const count: Unit = (value) => value.toFixed(0);
export const time: Unit = (ms) =>
  ms < 999.5 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toPrecision(3)} s`;
export const task: Unit = (ms) => (ms === 0 ? "under 50 ms" : time(ms));
export const size: Unit = (bytes) => `${(bytes / 1e6).toFixed(bytes < 3e6 ? 2 : bytes < 1e7 ? 1 : 0)} MB`;
export const factor: Unit = (ratio) => (ratio < 0.5 ? `1/${(1 / ratio).toFixed(1)}` : `${ratio.toFixed(2)}×`);

/** Prints nothing for no rows. */
export function printTable(heads: string[], rows: string[][]): void {
  if (rows.length === 0) return;
  const lines = [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n${lines.join("\n")}`);
}
