import type { Bytes, CameraOptions, LidarOptions, Step } from "../../engine/protocol.js";
import { download, stemOf } from "../../io/download.js";
import { LatestOnly } from "../../util/latest-only.js";
import { reactive } from "../../util/reactive.js";
import type { Connection } from "../../viewer/connection.js";
import type { OpenMap } from "../../viewer/open-map.js";
import { pause } from "../../util/pause.js";

/** The frames of a camera recording, and of the inset, are this many seconds apart. */
export const FRAME_SECONDS = 0.1;
const INSET_WIDTH = 480;
const POLL_MS = 20;

/** Describes the drive that the sensors ride on. */
interface SensorCarrier {
  readonly map: OpenMap;
  readonly now: Step | undefined;
  stepper: "camera recording" | "recording" | undefined;
  claimSteps(stepper: "camera recording"): void;
  step(seconds: number): Promise<void>;
  settle(): void;
}

class CameraRecording {
  @reactive accessor done = 0;
  /** Lowering this ends the camera recording early. */
  @reactive accessor count: number;

  constructor(count: number) {
    this.count = count;
  }
}

export type SensorSettings = Pick<Sensors, "lidar" | "camera" | "presets" | "frames">;

/** Holds the settings of the ego's lidar and camera, and shows and saves what they see. */
export class Sensors {
  /** A sensor's options are undefined while it is off. */
  @reactive accessor lidar: LidarOptions | undefined;
  @reactive accessor camera: CameraOptions | undefined;
  /** The switches change at once, before the worker has sent the sensors' options. */
  @reactive accessor switches = { lidar: false, camera: false };
  @reactive accessor presets: LidarOptions[] = [];
  @reactive accessor frames = 20;
  /** Is set while a camera recording is being made. */
  @reactive accessor recording: CameraRecording | undefined;
  /** Resolves once no camera recording is being made. */
  recorded: Promise<unknown> = Promise.resolve();
  /** Resolves once the sensors are as their switches say. The first switch waits for the tools module to be fetched. */
  switched: Promise<unknown> = Promise.resolve();
  readonly inset = document.createElement("canvas");

  readonly #scanning = new LatestOnly();
  readonly #drawing = new LatestOnly();
  /** These hold what was last requested. */
  #scanned: unknown[] = [];
  #drawn: number | undefined;
  #isShooting = false;

  constructor(
    private readonly driving: SensorCarrier,
    private readonly connection: Connection,
  ) {}

  set settings(settings: SensorSettings) {
    Object.assign(this, settings);
    this.switches = { lidar: this.lidar !== undefined, camera: this.camera !== undefined };
  }

  get settings(): SensorSettings {
    const { lidar, camera, presets, frames } = this;
    return { lidar, camera, presets, frames };
  }

  get isRecording(): boolean {
    return this.recording !== undefined;
  }

  get isBusy(): boolean {
    return this.#scanning.isBusy || this.#drawing.isBusy;
  }

  #now(): Step & { car: object } {
    const step = this.driving.now;
    if (!step?.car) throw new Error("the car is not on the map");
    return { ...step, car: step.car };
  }

  /** Turns a sensor on with its default settings, or off. */
  turn(sensor: "lidar" | "camera", isOn: boolean): Promise<void> {
    const turning = this.#turn(sensor, isOn);
    this.switched = Promise.allSettled([turning]);
    return turning;
  }

  async #turn(sensor: "lidar" | "camera", isOn: boolean): Promise<void> {
    this.switches = { ...this.switches, [sensor]: isOn };
    const [presets, camera] = await this.connection.tools.call("sensorDefaults").catch((error: unknown) => {
      this.switches = { ...this.switches, [sensor]: false };
      throw error;
    });
    this.presets = presets;
    if (sensor === "lidar") this.lidar = isOn ? presets[1] : undefined;
    else this.camera = isOn ? camera : undefined;
  }

  /** Both setters reject options that the sensor cannot use, and then change nothing. */
  async setLidar(lidar: LidarOptions): Promise<void> {
    await this.connection.tools.call("scan", this.#now(), lidar, true);
    this.lidar &&= lidar;
  }

  async setCamera(camera: CameraOptions): Promise<void> {
    await this.connection.tools.call("aimCamera", camera, this.#now().car.placement);
    this.camera &&= camera;
  }

  /** Keeps the point cloud and the inset in step with the screen. */
  follow(isMoving: boolean): void {
    const { lidar, camera } = this;
    const step = this.driving.now?.car ? this.driving.now : undefined;
    const due = (period: number) => step && Math.floor(step.time / period + 1e-6);
    const scanned = lidar && step ? [lidar, isMoving ? due(1 / lidar.rate) : step] : [];
    if (scanned[0] !== this.#scanned[0] || scanned[1] !== this.#scanned[1]) {
      this.#scanned = scanned;
      void this.#scanning.run(() => this.#scan(step, lidar));
    }
    if (this.isRecording || this.#isShooting) return;
    if (!camera || !step) this.driving.map.view.aimSensor(new Float64Array(), 0, 0, 0);
    else if (!isMoving || this.#drawn !== due(FRAME_SECONDS)) {
      this.#drawn = due(FRAME_SECONDS);
      void this.#drawing.run(() => this.#drawInset(camera));
    }
  }

  async #scan(step: Step | undefined, lidar: LidarOptions | undefined): Promise<void> {
    const { connection } = this;
    const tile = step && lidar && (await connection.tools.ask("scan", step, lidar, false));
    if (connection.isGone) return;
    this.driving.map.view.setCloud(connection.graphics.screen, tile);
  }

  async #aim(camera: CameraOptions, width: number): Promise<void> {
    const placement = this.driving.now?.car?.placement;
    const aim = placement && (await this.connection.tools.ask("aimCamera", camera, placement));
    if (!aim || this.connection.isGone) return;
    const height = Math.max(Math.round((width * camera.height) / camera.width), 1);
    this.driving.map.view.aimSensor(Float64Array.from(aim[0]), aim[1], width, height);
  }

  async #draw(canvas: HTMLCanvasElement): Promise<void> {
    const { presenter, screen } = this.connection.graphics;
    while (presenter.pending) await presenter.pending;
    if (this.connection.isGone || !this.driving.map.view.drawSensor(screen)) return;
    presenter.present(canvas, false);
    await Promise.resolve(presenter.pending);
  }

  async #drawInset(camera: CameraOptions): Promise<void> {
    await this.#aim(
      camera,
      Math.min(camera.width, (INSET_WIDTH * camera.width) / Math.max(camera.width, camera.height)),
    );
    await this.#draw(this.inset);
    this.driving.map.refiner.refine();
  }

  async saveScan(): Promise<void> {
    const { lidar } = this;
    const file = lidar && (await this.connection.tools.call("scan", this.#now(), lidar, true));
    if (file) download(new Blob([file]), `${stemOf(this.driving.map.name)}.pcd`);
  }

  /** Returns a JPEG. Unless it `isExact`, it uses the pose on screen and the tiles that are already loaded. */
  async photograph(camera: CameraOptions, isExact: boolean): Promise<Bytes> {
    this.#isShooting = true;
    try {
      await this.#drawing.run(() => Promise.resolve());
      return await this.#colour(camera, "image/jpeg", isExact);
    } finally {
      this.#isShooting = false;
    }
  }

  async #colour(camera: CameraOptions, type: string, isExact: boolean): Promise<Bytes> {
    const { map } = this.driving;
    if (isExact) this.driving.settle();
    await this.#aim(camera, camera.width);
    while (isExact && map.refiner.isLacking) {
      map.refiner.refine();
      await pause(POLL_MS);
    }
    const canvas = Object.assign(document.createElement("canvas"), { width: camera.width, height: camera.height });
    await this.#draw(canvas);
    const blob = await new Promise<Blob | null>((resolve) => {
      canvas.toBlob(resolve, type);
    });
    if (!blob) throw new Error("the browser gives no picture");
    return new Uint8Array(await blob.arrayBuffer());
  }

  /** Saves `count` frames as a zip. */
  saveFrames(count: number): Promise<void> {
    const saving = this.#saveFrames(count);
    this.recorded = Promise.allSettled([this.recorded, saving]);
    return saving;
  }

  async #saveFrames(count: number): Promise<void> {
    const { camera, connection, driving } = this;
    if (!camera || this.recording) return;
    // This throws while the car is off the map.
    this.#now();
    const recording = new CameraRecording(count);
    driving.claimSteps("camera recording");
    this.recording = recording;
    try {
      await this.#drawing.run(() => connection.tools.call("startCameraRecording", camera));
      for (; recording.done < recording.count; recording.done++) {
        if (recording.done > 0) await driving.step(FRAME_SECONDS);
        if (!driving.now?.car) continue;
        const colour = await this.#colour(camera, "image/png", true);
        await connection.tools.call("addFrame", this.#now(), colour);
      }
      const file = await connection.tools.call("finishCameraRecording");
      download(new Blob([file]), `${stemOf(driving.map.name)}-camera.zip`);
    } finally {
      this.recording = driving.stepper = undefined;
    }
  }
}
