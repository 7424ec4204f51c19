// Carries what the user was looking at over to a new copy of the map.

import type { OpenMap } from "./open-map.js";

/** The user may go on choosing on the old copy meanwhile, so this ends only when the new one has caught up. */
async function carryChoices(from: OpenMap, to: OpenMap): Promise<void> {
  for (let carried; ;) {
    await from.selection.settled;
    const [{ name }, { from: start, to: goal }, drive] = [from.selection, from.routing, from.car.driving?.state];
    const choices = JSON.stringify([name, start, goal, { ...drive, model: drive?.model?.fitting }]);
    if (choices === carried) return;
    carried = choices;
    to.routing.clear();
    await Promise.allSettled([
      to.selection.pinNamed(name ?? null),
      start && goal && to.routing.show(start, goal, false),
    ]);
    if (drive) await to.car.resume(drive);
  }
}

/** Before the new copy is shown, so that no panel closes for a moment and loses the focus. */
export async function carryScene(from: OpenMap, to: OpenMap): Promise<void> {
  if (from.source.isOpen) await to.source.setOpen(true);
  from.car.isWaiting = true;
  await carryChoices(from, to).finally(() => (from.car.isWaiting = false));
  if (from.isClosed || to.connection.isGone) return;
  to.view.restoreCamera(from.view.camera);
  if (from.isFollowing) to.view.follow(from.view.seat);
  [to.car.isWanted, to.car.isPaused] = [from.car.isWanted, from.car.isPaused];
  to.styling.visibility = from.styling.visibility;
  to.search.text = from.search.text;
  to.findings.choose({ ...from.findings.choices, current: undefined });
  [to.ruler.isOn, to.ruler.ends] = [from.ruler.isOn, from.ruler.ends];
  if (from.routing.isPicking) [to.routing.isPicking, to.routing.from] = [true, from.routing.from];
  [to.hasBeenShown, to.isIntroduced] = [true, from.isIntroduced];
}
