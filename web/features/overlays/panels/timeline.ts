import { html, nothing } from "lit/html.js";
import { iconButton } from "../../../ui/controls.js";
import { timelineControls } from "../../../ui/timeline.js";
import type { Recordings } from "../recordings.js";
import { clock } from "./clock.js";

const RATES = [0.25, 0.5, 1, 2, 4, 8, 16, 64];

export function timelinePanel(recordings: Recordings) {
  if (!recordings.hasTimeline) return nothing;
  const { timeline, map } = recordings;
  return html`<section class="panel timeline of-recordings" aria-label="Timeline">
    ${timelineControls(timeline, clock(timeline.time + recordings.originOf()), RATES)}
    ${iconButton("follow", "Follow the track (C)", recordings.toggleFollow.bind(recordings), map.isFollowing)}
  </section>`;
}
