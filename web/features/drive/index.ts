import { html } from "lit/html.js";
import { messageOf } from "../../util/message-of.js";
import { nameFrom } from "../../viewer/arguments.js";
import { registerFeature } from "../../viewer/feature.js";
import type { OpenMap } from "../../viewer/open-map.js";
import type { Viewer } from "../../viewer/viewer.js";
import { colourFrom } from "./arguments.js";
import { CAR_CAMERAS } from "./car-state.js";
import { carOf } from "./car.js";

const drivingOf = (map: OpenMap) => carOf(map).driving;

function toggleFollow(map: OpenMap): void {
  map.view.follow(map.isFollowing || drivingOf(map)?.hasCar === false ? undefined : 0);
}

function nextCamera(map: OpenMap): void {
  if (drivingOf(map)?.hasCar) map.view.follow(((map.view.seat ?? -1) + 1) % CAR_CAMERAS.length);
}

function togglePause(map: OpenMap): void {
  const { state } = carOf(map);
  state.isPaused = !state.isPaused;
}

const stepOnce = (map: OpenMap) => drivingOf(map)?.stepOnce();
const stepBack = (map: OpenMap) => drivingOf(map)?.stepOnce(-1);

function toggleManual(map: OpenMap): void {
  drivingOf(map)?.toggleManual();
  void map.ui.focus();
}

const COMMANDS = { toggleFollow, toggleManual };

async function openModel(file: File, viewer: Viewer): Promise<void> {
  try {
    await (await carOf(await viewer.settled()).load()).useModel(file);
  } catch (error) {
    viewer.fail(messageOf(error));
  }
}

function noCar(map: OpenMap) {
  const { isCostly, state } = carOf(map);
  if (!isCostly || state.isWanted) return html`<p class="status quiet">No car is driving.</p>`;
  return html`<p class="status quiet">
    ${map.isBaked ? "A car needs to fetch all lanes of this baked map." : "A car needs much memory on a map of this size."}
    <button class="link" @click=${() => (state.isWanted = true)}>Start a car</button>
  </p>`;
}

registerFeature({
  tab: {
    name: "drive",
    title: "Drive",
    order: 50,
    render: (map) => drivingOf(map)?.panels.tab() ?? noCar(map),
  },
  parts: [
    { place: "grid", order: 20, render: (map) => drivingOf(map)?.panels.inset() },
    { place: "foot", order: 20, render: (map) => drivingOf(map)?.panels.transport(COMMANDS) },
    {
      place: "inspector-switches",
      order: 10,
      render: (map) => drivingOf(map)?.panels.lightSwitch(map.selection.selected?.id ?? ""),
    },
  ],
  shortcuts: [
    { group: "Camera", order: 20, title: "Follow the car, next camera", keys: { C: toggleFollow, V: nextCamera } },
    {
      group: "Camera",
      order: 21,
      title: "Pause, step on, step back",
      keys: { Space: togglePause, ".": stepOnce, ",": stepBack },
    },
    { group: "Camera", order: 22, title: "Drive with the arrow keys", keys: { D: toggleManual } },
  ],
  commandForKey: (event, map) => drivingOf(map)?.pedals.commandFor(event),
  openFile: (file, viewer) => (/\.gl(b|tf)$/i.test(file.name) ? openModel(file, viewer) : undefined),
  methods: (viewer) => ({
    async setLight(id, colour) {
      const hold = [nameFrom(id), colourFrom(colour)] as const;
      await (await carOf(await viewer.settled()).load()).setLight(...hold);
    },
  }),
});
