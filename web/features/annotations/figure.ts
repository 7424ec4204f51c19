// This module is the entry to the code that is fetched when a map first has annotations, or a view by name.

import { nothing } from "lit/html.js";
import {
  type Annotations,
  NO_ANNOTATIONS,
  readAnnotations,
  STEP_OPTIONS,
  writeAnnotations,
} from "../../io/annotations.js";
import type { Options } from "../../io/option-names.js";
import { styleSheet } from "../../ui/style-sheet.js";
import { LatestOnly } from "../../util/latest-only.js";
import { messageOf } from "../../util/message-of.js";
import { reactive } from "../../util/reactive.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { type Framing, isFraming, type OptionError, readOptions, type ViewOptions } from "../../viewer/options.js";
import { Callouts } from "./callouts.js";
import { findMarks, type FoundMark } from "./marks.js";
import { stepBar } from "./step-bar.js";
import { findStep, StepOptions } from "./steps.js";
import styles from "./styles.css";

const sheet = styleSheet(styles);
const OF_MARKS = "annotations";

type View = NonNullable<ViewOptions["view"]>;

const textOf = ({ subject, isTop }: Framing) => (isTop ? `top of ${subject}` : subject);
const isOfMarks = ({ subject }: Framing) => subject.toLowerCase() === OF_MARKS;

/** Holds a map's annotations, the step that is shown, and the view that frames something. */
export class Figure {
  @reactive accessor annotations: Annotations = NO_ANNOTATIONS;
  @reactive accessor stepIndex = 0;
  /** This holds only until the camera is moved. */
  @reactive private accessor framing: Framing | undefined;
  readonly callouts: Callouts;

  readonly #updating = new LatestOnly();
  readonly #stepOptions: StepOptions;
  #errors: OptionError[] = [];
  /** Steps that have no view of their own take this one. */
  #givenView: View | undefined;
  /** Tells the step that was entered last, and its options, from any other. */
  #entered = "";
  #highlightCount = 0;
  #hasFramed = false;

  /** Others add options to `waiting`, and then call {@link update}. */
  constructor(
    readonly map: OpenMap,
    private readonly waiting: Partial<ViewOptions>,
    givenView: View | undefined,
  ) {
    this.#givenView = givenView;
    map.ui.addStyles(sheet);
    this.callouts = new Callouts(map);
    this.#stepOptions = new StepOptions(map);
  }

  get isBusy(): boolean {
    return this.#updating.isBusy;
  }

  get step() {
    return this.annotations.steps[this.stepIndex];
  }

  get options(): Options {
    const view = this.framing && this.map.view.isAsOpened ? { view: textOf(this.framing) } : {};
    const name = this.step?.name;
    const step = name && findStep(this.annotations.steps, name) === this.stepIndex ? name : String(this.stepIndex + 1);
    return { ...view, annotations: writeAnnotations(this.annotations), step: this.step && step };
  }

  stepBar() {
    const go = (index: number) => void this.change(this.annotations, index);
    return this.map.ui.controls === "none" ? nothing : stepBar(this.annotations.steps, this.stepIndex, go);
  }

  /** Takes a change that the user has made, and tells them what is wrong with it. */
  async change(annotations: Annotations, stepIndex = this.stepIndex, view?: View): Promise<void> {
    [this.annotations, this.stepIndex] = [annotations, stepIndex];
    if (view) this.waiting.view = view;
    this.map.ui.dismiss("annotations", "step", "view");
    const error = await this.update();
    if (error) this.map.ui.notify({ message: error.message, isError: false, subjects: [error.subject] });
  }

  copyFrom(old: Figure): Promise<void> {
    [this.#givenView, this.#entered, this.#hasFramed] = [old.#givenView, old.#entered, true];
    return this.change(old.annotations, old.stepIndex);
  }

  /** Resolves to what could not be shown. */
  async update(): Promise<OptionError | undefined> {
    await this.#updating.run(() => this.#update());
    const [first] = this.#errors;
    return first && { subject: first.subject, message: this.#errors.map(({ message }) => message).join(" ") };
  }

  #read(annotations: string | undefined, step: string | undefined): void {
    try {
      if (annotations !== undefined) this.annotations = readAnnotations(annotations);
    } catch (error) {
      this.annotations = NO_ANNOTATIONS;
      this.#errors.push({
        subject: "annotations",
        message: `The annotations are not understood: ${messageOf(error)}.`,
      });
    }
    const { steps } = this.annotations;
    const index = step === undefined ? Math.min(this.stepIndex, steps.length - 1) : findStep(steps, step);
    if (step && index < 0) this.#errors.push({ subject: "step", message: `There is no step "${step.slice(0, 60)}".` });
    this.stepIndex = Math.max(index, 0);
  }

  async #update(): Promise<void> {
    const { map, waiting } = this;
    const { annotations, step: chosen, view: given } = waiting;
    waiting.annotations = waiting.step = waiting.view = undefined;
    this.#errors = [];
    this.#read(annotations, chosen);
    const { step, stepIndex } = this;
    // A camera beside a step is where the reader had moved to.
    const isMoved = Array.isArray(given) && Boolean(chosen);
    if (!isMoved) this.#givenView = given ?? this.#givenView;
    const key = step ? JSON.stringify([stepIndex, ...STEP_OPTIONS.map((name) => step[name])]) : "";
    const isEntered = key !== this.#entered || (step !== undefined && chosen !== undefined);
    this.#entered = key;
    const marks = [...this.annotations.marks, ...(step?.marks ?? [])];
    const [{ found, faults }, errors] = await Promise.all([
      findMarks(map.connection.engine, marks),
      isEntered ? this.#stepOptions.enter(step) : [],
    ]);
    if (map.connection.isGone) return;
    const messages = faults.slice(0, 3).map((fault) => `An annotation is left out: ${fault}.`);
    this.#errors.push(...errors, ...messages.map((message) => ({ subject: "annotations" as const, message })));
    this.#show(found, found.length > 0 && (this.annotations.dim || step?.dim === true));
    const framed = map.view.isAsOpened ? this.framing : undefined;
    await this.#look((isEntered && !isMoved ? this.#viewOfStep() : undefined) ?? given ?? framed, found);
    if (isEntered && step) map.ui.emit("step", { name: step.name ?? "", number: stepIndex + 1 });
  }

  #viewOfStep(): View | undefined {
    const { view, marks = [] } = this.step ?? {};
    if (view) return readOptions({ view }, () => undefined).view;
    return this.step && (this.#givenView ?? (marks.length > 0 ? { subject: OF_MARKS, isTop: false } : "whole"));
  }

  #show(marks: FoundMark[], isDimmed: boolean): void {
    const { view, graphics } = this.map;
    const highlights = marks.flatMap(({ highlights, colour }) => highlights.map((each) => ({ ...each, colour })));
    for (let slot = 0; slot < Math.max(highlights.length, this.#highlightCount); slot++) {
      const { colour = "#0", feature = 0, tile } = highlights[slot] ?? {};
      view.setHighlight(graphics.screen, slot, parseInt(colour.slice(1), 16), feature, tile);
    }
    this.#highlightCount = highlights.length;
    view.setDimmed(isDimmed);
    this.callouts.set(marks);
  }

  async #extentOf(framing: Framing, marks: FoundMark[]): Promise<number[][]> {
    if (isOfMarks(framing)) return marks.flatMap(({ extent }) => extent);
    try {
      return (await this.map.connection.engine.call("loneHighlights", framing.subject)).flatMap(
        ({ corners }) => corners,
      );
    } catch {
      const expected = "whole, top, the name of an item on this map, or x,y,z,distance,heading,tilt";
      const message = `view="${textOf(framing).slice(0, 60)}" is not understood; expected ${expected}.`;
      this.#errors.push({ subject: "view", message });
      return [];
    }
  }

  /** The camera jumps to its first view, and flies to later ones. */
  async #look(wanted: View | undefined, marks: FoundMark[]): Promise<void> {
    const { map } = this;
    const extent = isFraming(wanted) ? await this.#extentOf(wanted, marks) : [];
    // The step's caption must be in the page, so that the view allows for it.
    await map.ui.updated();
    if (!wanted || map.connection.isGone || this.waiting.view) return;
    this.framing = isFraming(wanted) && (extent.length > 0 || isOfMarks(wanted)) ? wanted : undefined;
    if (Array.isArray(wanted)) map.view.restoreCamera(Float64Array.from(wanted));
    else if (!isFraming(wanted)) map.view.open(wanted === "top");
    else if (extent.length === 0) map.view.open(wanted.isTop);
    else map.view.frame(Float64Array.from(extent.flat()), wanted.isTop, this.#hasFramed);
    this.#hasFramed = true;
  }
}
