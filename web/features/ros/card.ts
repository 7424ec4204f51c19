import { html, nothing } from "lit/html.js";
import { IS_SAVED_PAGE } from "../../assets.js";
import { checkbox, chooser, iconButton } from "../../ui/controls.js";
import { amount, counted, fixed } from "../../ui/format.js";
import { attempt } from "../../viewer/attempt.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { carOf } from "../drive/car.js";
import type { Bridge } from "./bridge.js";
import type { Feed } from "./feed.js";
import type { Ros } from "./ros.js";

/** A topic that has been silent for longer shows its age. */
const FRESH_SECONDS = 2;
/** A longer list of topics that cannot be read starts folded. */
const MAX_UNFOLDED = 3;

function state({ bridge, recorder }: Ros, map: OpenMap): string {
  if (!bridge && recorder.progress) return carOf(map).state.isPaused ? "Recording, paused" : "Recording";
  if (!bridge) return "Not connected";
  if (bridge.isConnected) return "Connected";
  return bridge.hasBeenConnected
    ? "Lost; reconnecting…"
    : bridge.failures > 0
      ? "No answer; trying again…"
      : "Connecting…";
}

function connection(ros: Ros) {
  if (IS_SAVED_PAGE) return html`<div class="prose"><p class="quiet">A saved page makes no connections.</p></div>`;
  const { bridge, refusal } = ros;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (bridge) ros.disconnect();
    else ros.connect(new FormData(event.target as HTMLFormElement).get("address") as string);
  };
  const advice =
    bridge &&
    !bridge.hasBeenConnected &&
    bridge.failures > 0 &&
    "Is foxglove_bridge running there, and may this page reach it?";
  const remark = refusal ? `It cannot connect: ${refusal}.` : (bridge?.warning ?? advice);
  return html`<form class="prose" @submit=${submit}>
    <div class="address">
      <input
        type="text"
        name="address"
        aria-label="Address of foxglove_bridge"
        value="ws://localhost:8765"
        required
        ?readonly=${bridge !== undefined}
      />
      <button class="chip">${bridge ? "Disconnect" : "Connect"}</button>
    </div>
    ${remark ? html`<p class="quiet">${remark}</p>` : nothing}
  </form>`;
}

function feedStatus({ fault, counts: { received, dropped, heardAt }, channel }: Feed, now: number): string {
  if (fault) return `Not shown: ${fault}.`;
  if (received === 0) return channel ? "No message yet" : "";
  const age = (now - heardAt) / 1000;
  const counts = `${amount(received)} received${dropped > 0 ? `, ${amount(dropped)} dropped` : ""}`;
  return age > FRESH_SECONDS ? `${counts}; the last ${fixed(age, 0)} s ago` : counts;
}

function feedRow(feed: Feed, ros: Ros) {
  const topics = Object.fromEntries(feed.offered(ros.bridge).map(({ topic }) => [topic, topic]));
  const choose = (topic: string) => {
    feed.choice = topic;
  };
  return html`<div role="group" aria-label="${feed.kind.title} topic">
    ${chooser(feed.kind.title, { "": "None", ...topics }, feed.channel?.topic ?? "", choose)}
    <p class="caption">${feedStatus(feed, ros.now)}</p>
  </div>`;
}

function unreadableTopics({ unreadable }: Bridge) {
  if (unreadable.size === 0) return nothing;
  const entry = ([topic, reason]: [string, string]) => html`<p class="caption"><b>${topic}</b>: ${reason}.</p>`;
  return html`<details ?open=${unreadable.size <= MAX_UNFOLDED}>
    <summary>${counted(unreadable.size, "topic")} cannot be read</summary>
    ${[...unreadable.values()].map(entry)}
  </details>`;
}

function traffic(ros: Ros, bridge: Bridge) {
  const { sends } = ros.publisher;
  const send = (label: string, key: keyof typeof sends) =>
    checkbox(label, sends[key], (isOn) => {
      ros.publisher.sends = { ...sends, [key]: isOn };
    });
  const setFrame = ({ target }: { target: HTMLInputElement }) => {
    ros.setMapFrame(target.value);
  };
  const follow = (isOn: boolean) => {
    ros.followsEgo = isOn;
    ros.map?.view.follow();
    ros.keepUpWithEgo();
  };
  return html`<div class="prose">
      ${ros.feeds.map((feed) => feedRow(feed, ros))} ${unreadableTopics(bridge)}
      <label class="chooser">The map's frame<input type="text" value=${ros.mapFrame} @change=${setFrame} /></label>
      ${checkbox("Follow the ego", ros.followsEgo, follow)}
    </div>
    <div class="prose">
      ${
        bridge.takesMessages
          ? [send("Publish our car and its sensors", "car"), send("Publish its clock", "clock")]
          : html`<p class="quiet">This bridge takes no CDR messages from clients.</p>`
      }
    </div>`;
}

function recording({ recorder }: Ros, map: OpenMap) {
  const [{ progress }, { driving }, { ui }] = [recorder, carOf(map), map];
  const content = progress
    ? html`<button class="chip" @click=${() => (progress.isStopped = true)}>Stop and save</button>
        <span class="quiet">${fixed(progress.seconds, 1)} s, ${fixed(progress.bytes / 1e6, 1)} MB</span>`
    : html`<button
        class="chip"
        ?disabled=${!driving?.now}
        @click=${() => driving && attempt(ui, () => recorder.record(driving))}
      >
        Record the drive as MCAP
      </button>`;
  return html`<div class="prose"><div class="chips">${content}</div></div>`;
}

/** A folded card shows only the state. */
export function rosCard(ros: Ros, map: OpenMap) {
  const { bridge, isOpen } = ros;
  const toggle = () => {
    ros.toggle();
  };
  const isBusy = bridge !== undefined || ros.recorder.progress !== undefined;
  return html`<section class="panel card tool-form ros" aria-label="ROS 2">
    <header>
      <p role="status">
        <span class="lamp ${bridge?.isConnected ? "on" : bridge ? "waiting" : ""}"></span>ROS 2: ${state(ros, map)}
      </p>
      ${isBusy ? iconButton(isOpen ? "down" : "right", isOpen ? "Fold" : "Unfold", toggle) : iconButton("close", "Close", toggle)}
    </header>
    <div ?hidden=${!isOpen}>
      ${connection(ros)} ${bridge?.hasBeenConnected ? traffic(ros, bridge) : nothing} ${recording(ros, map)}
    </div>
  </section>`;
}
