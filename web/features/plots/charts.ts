// Draws a profile with uPlot. This module is fetched when the plots are first opened.

import uPlot from "uplot";
import type { CrossSection, Profile } from "../../engine/protocol.js";
import { type Channel, QUANTITIES } from "./channels.js";

const SNAP_PIXELS = 3;
/** A shorter drag is a click. */
const MIN_DRAG_PIXELS = 8;
const FONT = "10px Inter, system-ui, sans-serif";
const DIGIT_PIXELS = 6.2;
const RIGHT_PADDING = 10;

const THEMES = {
  light: { line: "#0b6bcb", second: "#8a94a0", text: "#5d6874", grid: "#1c232b12", boundary: "#c77700" },
  dark: { line: "#5cb6ff", second: "#8a94a0", text: "#9aa5b1", grid: "#ffffff12", boundary: "#d9a441" },
};

/** Says what the charts show, and takes their input. */
export interface PlotSource {
  readonly profile: Profile | null;
  readonly cut: CrossSection | null;
  readonly range: [number, number];
  zoomTo(range: [number, number]): void;
  pointAt(at: number, reach: number): void;
}

interface Chart {
  plot: uPlot;
  cursor: HTMLElement;
  profile: Profile;
  isDark: boolean;
}

function columns({ readings }: Profile, channel: Channel): uPlot.AlignedData {
  const finite = (value: number | null) => (Number.isFinite(value) ? value : null);
  return [
    readings.map(({ at }) => at),
    readings.map((reading) => (channel === "curvature" ? finite(reading.referenceCurvature) : null)),
    readings.map((reading) => finite(QUANTITIES[channel].value(reading))),
  ];
}

function padded(low: number | null, high: number | null, minSpan: number): [number, number] {
  const middle = ((low ?? 0) + (high ?? 0)) / 2;
  const half = Math.max(((high ?? 0) - (low ?? 0)) * 0.6, minSpan / 2);
  return [middle - half, middle + half];
}

const ticks = (_: uPlot, splits: number[]) => splits.map((split) => String(Number(split.toPrecision(10))));

/** A tick label that the edge would cut short is left out, since it would read as another number. */
function wholeTicks(plot: uPlot, splits: number[]): string[] {
  const room = (split: number) => plot.bbox.width / uPlot.pxRatio + RIGHT_PADDING - plot.valToPos(split, "x");
  return ticks(plot, splits).map((text, index) =>
    (text.length * DIGIT_PIXELS) / 2 <= room(splits[index] ?? 0) ? text : "",
  );
}

function markBoundaries(plot: uPlot, { boundaries }: Profile, colour: string): void {
  const { ctx: context, bbox } = plot;
  context.save();
  [context.strokeStyle, context.lineWidth, context.globalAlpha] = [colour, uPlot.pxRatio, 0.7];
  context.setLineDash([2 * uPlot.pxRatio, 2 * uPlot.pxRatio]);
  context.beginPath();
  for (const { at } of boundaries ?? []) {
    const x = Math.floor(plot.valToPos(at, "x", true)) + (uPlot.pxRatio % 2) / 2;
    context.moveTo(x, bbox.top);
    context.lineTo(x, bbox.top + bbox.height);
  }
  context.stroke();
  context.restore();
}

function options(channel: Channel, profile: Profile, isDark: boolean, plots: PlotSource) {
  const colours = THEMES[isDark ? "dark" : "light"];
  const axis = { stroke: colours.text, font: FONT, gap: 2, ticks: { show: false }, values: ticks };
  const hasValues = profile.readings.some((reading) => QUANTITIES[channel].value(reading) !== null);
  const zoom = (plot: uPlot) => {
    const { left, width } = plot.select;
    if (width >= MIN_DRAG_PIXELS) plots.zoomTo([plot.posToVal(left, "x"), plot.posToVal(left + width, "x")]);
    plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  };
  const mark = (plot: uPlot) => {
    markBoundaries(plot, profile, colours.boundary);
  };
  const tickRoom = (_: uPlot, values: string[] | null) =>
    Math.max(48, ...(values ?? []).map(({ length }) => length * DIGIT_PIXELS + 4));
  return {
    padding: [6, RIGHT_PADDING, 0, 0],
    legend: { show: false },
    cursor: { x: false, y: false, points: { show: false }, drag: { setScale: false }, bind: { dblclick: () => null } },
    scales: {
      x: { time: false, range: (_, from, to) => (from < to ? [from, to] : [from - 1, from + 1]) },
      y: { range: (_, low, high) => padded(low, high, QUANTITIES[channel].minSpan) },
    },
    axes: [
      { ...axis, size: 17, gap: 5, values: wholeTicks, space: 60, grid: { show: false } },
      {
        ...axis,
        size: tickRoom,
        space: 20,
        grid: { stroke: colours.grid, width: 1 },
        values: hasValues ? ticks : () => [],
      },
    ],
    series: [
      {},
      { stroke: colours.second, width: 1, dash: [4, 3], points: { show: false } },
      { stroke: colours.line, width: 1.75, pxAlign: 0, points: { show: profile.readings.length === 1 } },
    ],
    hooks: { drawAxes: [mark], setSelect: [zoom] },
  } satisfies Partial<uPlot.Options>;
}

export class Charts {
  readonly #plots: PlotSource;
  readonly #charts = new Map<Element, Chart>();
  readonly #sizes = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const { width, height } = contentRect;
      if (width > 0 && height > 0) this.#charts.get(target)?.plot.setSize({ width, height });
    }
  });

  constructor(plots: PlotSource) {
    this.#plots = plots;
  }

  /** Fills the boxes, each of which names its channel, and forgets those that have left the page. */
  show(boxes: HTMLElement[], isDark: boolean): void {
    const { profile, cut, range } = this.#plots;
    for (const [box, chart] of this.#charts) {
      if (!boxes.includes(box as HTMLElement) || chart.profile !== profile || chart.isDark !== isDark) this.#drop(box);
    }
    for (const box of profile ? boxes : []) {
      const { cursor } = this.#charts.get(box) ?? this.#add(box, profile as Profile, isDark);
      const fraction = ((cut?.reading.at ?? NaN) - range[0]) / (range[1] - range[0]);
      cursor.hidden = !(fraction >= 0 && fraction <= 1);
      cursor.style.left = `${String(fraction * 100)}%`;
    }
  }

  #add(box: HTMLElement, profile: Profile, isDark: boolean): Chart {
    const [plots, channel] = [this.#plots, box.dataset.channel as Channel];
    const size = { width: box.clientWidth, height: box.clientHeight };
    const plot = new uPlot({ ...size, ...options(channel, profile, isDark, plots) }, columns(profile, channel), box);
    const cursor = plot.over.appendChild(document.createElement("div"));
    cursor.className = "needle";
    const point = ({ clientX }: PointerEvent) => {
      const { left, width } = plot.over.getBoundingClientRect();
      const [from, to] = plots.range;
      plots.pointAt(from + ((to - from) * (clientX - left)) / width, ((to - from) * SNAP_PIXELS) / width);
    };
    plot.over.addEventListener("pointermove", point);
    plot.over.addEventListener("pointerdown", point);
    const chart = { plot, cursor, profile, isDark };
    this.#charts.set(box, chart);
    this.#sizes.observe(box);
    return chart;
  }

  #drop(box: Element): void {
    this.#charts.get(box)?.plot.destroy();
    this.#charts.delete(box);
    this.#sizes.unobserve(box);
  }

  destroy(): void {
    this.show([], false);
  }
}
