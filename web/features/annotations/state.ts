import { reactive } from "../../util/reactive.js";
import { type MapState, mapState, type OpenMap } from "../../viewer/open-map.js";
import { isFraming, type ViewOptions } from "../../viewer/options.js";
import type { Figure } from "./figure.js";

/** Stands for a map's figure, whose code is fetched when it first has annotations or a view by name. */
class FigureState implements MapState {
  @reactive accessor figure: Figure | undefined;

  /** The figure takes these options when it is ready for them. */
  readonly #waiting: Partial<ViewOptions> = {};
  #isWanted = false;
  /** This view has been applied while there was no figure. */
  #earlierView: ViewOptions["view"];

  constructor(private readonly map: OpenMap) {}

  get isBusy(): boolean {
    return this.figure?.isBusy ?? false;
  }

  get options() {
    return this.figure?.options;
  }

  async load(): Promise<Figure | undefined> {
    const { ui } = this.map;
    this.#isWanted = true;
    const loaded = await import("./figure.js").catch(ui.reportUnfetched.bind(ui));
    return (this.figure ??= loaded && new loaded.Figure(this.map, this.#waiting, this.#earlierView));
  }

  applyOptions(options: Partial<ViewOptions>) {
    const { view, annotations, step } = options;
    if ((view ?? annotations ?? step) === undefined) return undefined;
    this.#waiting.step = step ?? this.#waiting.step;
    if (!this.#isWanted && !annotations && !isFraming(view)) {
      this.#earlierView = view ?? this.#earlierView;
      return undefined;
    }
    Object.assign(this.#waiting, options);
    return this.load().then((figure) => figure?.update());
  }

  onDraw(): void {
    this.figure?.callouts.draw();
  }

  copyFrom(old: OpenMap): void {
    const { figure } = figureStateOf(old);
    if (figure) void this.load().then((own) => own?.copyFrom(figure));
  }
}

export const figureStateOf: (map: OpenMap) => FigureState = mapState((map) => new FigureState(map));
