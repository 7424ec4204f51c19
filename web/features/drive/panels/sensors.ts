import { html, nothing } from "lit/html.js";
import type { Pose } from "../../../engine/protocol.js";
import { checkbox, chip } from "../../../ui/controls.js";
import { attempt } from "../../../viewer/attempt.js";
import type { UiState } from "../../../viewer/ui-state.js";
import type { Sensors } from "../sensors.js";
import { action, type Limits, numberField } from "./fields.js";

const POSE = ["Ahead, m", "Left, m", "Up, m", "Roll, °", "Pitch, °", "Yaw, °"];
const WHOLE = { min: 0, max: 2 ** 32 - 1, step: 1 };
const MAX_FRAMES = 1000;

/** Makes the fields of one sensor's options. */
function fieldsOf<Options extends { mount: Pose }>(ui: UiState, options: Options, set: (options: Options) => unknown) {
  const field = (label: string, key: Exclude<keyof Options, "mount">, limits?: Limits) =>
    numberField(ui, label, Number(options[key]), (value) => set({ ...options, [key]: value }), limits);
  const mount = options.mount.map((number, index) =>
    numberField(ui, POSE[index] ?? "", number, (value) =>
      set({ ...options, mount: options.mount.map((old, at) => (at === index ? value : old)) }),
    ),
  );
  return { field, mount };
}

function section(title: string, sensor: "lidar" | "camera", sensors: Sensors, ui: UiState, content: unknown) {
  return html`<div class="prose" role="group" aria-label=${title}>
    ${checkbox(title, sensors.switches[sensor], (isOn) => void attempt(ui, () => sensors.turn(sensor, isOn)))}
    ${content ?? nothing}
  </div>`;
}

function settings(fields: unknown[]) {
  return html`<details>
    <summary>Settings and mount</summary>
    <div class="fields">${fields}</div>
  </details>`;
}

export function lidarFields(sensors: Sensors, ui: UiState) {
  const { lidar } = sensors;
  if (!lidar) return section("Lidar", "lidar", sensors, ui, undefined);
  const { field, mount } = fieldsOf(ui, lidar, (options) => sensors.setLidar(options));
  const presets = sensors.presets.map(({ channels, lowest, highest, range }) =>
    chip(`${String(channels)} channels`, channels === lidar.channels, () => {
      void attempt(ui, () => sensors.setLidar({ ...lidar, channels, lowest, highest, range }));
    }),
  );
  const content = html`<div class="chips">${presets} ${action(ui, "Save the scan", () => sensors.saveScan())}</div>
    ${settings([
      field("Channels", "channels", WHOLE),
      field("Lowest, °", "lowest"),
      field("Highest, °", "highest"),
      field("Columns", "columns", WHOLE),
      field("Sweep, °", "sweep"),
      field("Range, m", "range"),
      field("Rate, Hz", "rate"),
      field("Noise, m", "noise"),
      field("Noise seed", "seed", WHOLE),
      mount,
    ])}`;
  return section("Lidar", "lidar", sensors, ui, content);
}

export function cameraFields(sensors: Sensors, ui: UiState) {
  const { camera, recording, frames } = sensors;
  if (!camera) return section("Camera", "camera", sensors, ui, undefined);
  const { field, mount } = fieldsOf(ui, camera, (options) => sensors.setCamera(options));
  const saving = recording
    ? html`<span class="quiet" role="status"
          >Frame ${Math.min(recording.done + 1, recording.count)} of ${recording.count}</span
        >
        ${action(ui, "Stop and save", () => (recording.count = recording.done + 1))}`
    : [
        action(ui, "Save a frame", () => sensors.saveFrames(1)),
        action(ui, `Save ${String(frames)} frames`, () => sensors.saveFrames(frames)),
      ];
  const content = html`<div class="chips">${saving}</div>
    ${settings([
      field("Width", "width", WHOLE),
      field("Height", "height", WHOLE),
      field("Angle, °", "angle"),
      mount,
      numberField(ui, "Frames", frames, (value) => (sensors.frames = value), { min: 2, max: MAX_FRAMES, step: 1 }),
    ])}`;
  return section("Camera", "camera", sensors, ui, content);
}
