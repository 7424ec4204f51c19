import { html } from "lit/html.js";
import { messageOf } from "../../util/message-of.js";
import { nameFrom } from "../../viewer/arguments.js";
import { type Action, type Command, registerFeature } from "../../viewer/feature.js";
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
  if (drivingOf(map)?.hasCar) map.view.follow(((map.view.followMode ?? -1) + 1) % CAR_CAMERAS.length);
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

const isCarOn = (map: OpenMap) => carOf(map).state.isWanted;

/** The choice is kept. Turning the car off also holds for the other maps that are open. */
function toggleCar(map: OpenMap, { maps, ui }: Viewer): void {
  const isOn = !isCarOn(map);
  ui.change({ startsCar: isOn });
  for (const each of isOn ? [map] : maps.all) carOf(each).turn(isOn);
}

async function openModel(file: File, viewer: Viewer): Promise<void> {
  try {
    await (await carOf(await viewer.settled()).load()).useModel(file);
  } catch (error) {
    viewer.fail(messageOf(error));
  }
}

function noCar(map: OpenMap, viewer: Viewer) {
  if (isCarOn(map)) return html`<p class="status quiet">No car is driving.</p>`;
  const cost = map.isBaked
    ? "A car needs to fetch all lanes of this baked map."
    : "A car needs much memory on a map of this size.";
  return html`<p class="status quiet">
    ${carOf(map).isCostly ? cost : "The car is off."}
    <button class="link" @click=${toggleCar.bind(null, map, viewer)}>Start a car</button>
  </p>`;
}

function transport(map: OpenMap, viewer: Viewer) {
  return drivingOf(map)?.panels.transport({ toggleFollow, toggleManual, turnOff: toggleCar.bind(null, map, viewer) });
}

/** These actions steer a car that is on. */
const steering = (title: string, key: string, run: Command): Action => ({
  group: "Replay",
  order: 60,
  title,
  key,
  isOffered: isCarOn,
  run,
});

registerFeature({
  tab: {
    name: "drive",
    title: "Drive",
    order: 50,
    menu: "Replay",
    render: (map, viewer) => (isCarOn(map) ? drivingOf(map)?.panels.tab() : undefined) ?? noCar(map, viewer),
  },
  parts: [
    { place: "grid", order: 20, render: (map) => drivingOf(map)?.panels.inset() },
    { place: "foot", order: 20, render: transport },
    {
      place: "inspector-switches",
      order: 10,
      render: (map) => drivingOf(map)?.panels.lightSwitch(map.selection.selected?.id ?? ""),
    },
  ],
  actions: [
    {
      group: "Replay",
      order: 20,
      title: "Simulated car",
      keywords: "turn on off",
      isInMenu: true,
      isOn: isCarOn,
      run: toggleCar,
    },
    { ...steering("Follow the car", "C", toggleFollow), order: 30, isInMenu: true, isOn: (map) => map.isFollowing },
    steering("Next camera", "V", nextCamera),
    steering("Drive with the arrow keys", "D", toggleManual),
    steering("Pause or play", "Space", togglePause),
  ],
  shortcuts: [{ group: "Replay", order: 65, title: "Step on, step back", keys: { ".": stepOnce, ",": stepBack } }],
  commandForKey: (event, map) => drivingOf(map)?.pedals.commandFor(event),
  openFile: (file, viewer) => (/\.gl(b|tf)$/i.test(file.name) ? openModel(file, viewer) : undefined),
  methods: (viewer) => ({
    async setLight(id, colour) {
      const hold = [nameFrom(id), colourFrom(colour)] as const;
      await (await carOf(await viewer.settled()).load()).setLight(...hold);
    },
  }),
});
