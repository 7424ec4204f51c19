// Generated from crate/engine/src/protocol. To renew it, run: scripts/protocol

export type Flags = Partial<Record<string, ("files" | "blob" | "tile" | "background")[]>>;

export interface QueryRequests {
  sourcePlaces: (offsets: Array<number>) => Array<SourcePlace>;
  /** Gives the start of the text at each span. */
  sourceTexts: (spans: Array<[number, number]>, max_bytes: number) => Array<string>;
  pick: (ray: RayNumbers) => Inspection | null;
  surfacePoint: (ray: RayNumbers) => [number, number, number] | null;
  inspect: (name: string) => Inspection | null;
  inspectNear: (name: string, point: [number, number, number]) => Inspection | null;
  locate: (x: number, y: number, z: number | null) => Location;
  highlight: (name: string) => Highlight | null;
  /** The names have commas between them. */
  loneHighlights: (names: string) => Array<LoneHighlight>;
  place: (text: string) => NamedPlace;
  route: (from: string, to: string, either_way: boolean) => DrawnRoute;
  search: (text: string) => Matches;
  excerpt: (focus: number, mark: [number, number]) => Excerpt;
  spellings: (point: [number, number, number], lane: string, s: number | null) => Array<Spelling>;
  profile: (subject: PathSubject, range: [number, number] | null) => Profile | null;
  /** There is none where the place is on a lane that is no part of the subject. */
  crossSection: (subject: PathSubject, place: PathPlace) => CrossSection | null;
  /** Says what can be picked. A road or junction is hidden or isolated with all that belongs to it. */
  show: (layers: Array<Layer>, hidden: Array<string>, isolated: Array<string>) => Visibility;
  colouring: (by: ColourBy, range: [number, number] | null) => Colouring;
  /** The view is the camera's target, distance, heading and tilt, then the viewport's width and height. */
  labels: (view: Array<number>, kinds: Array<LabelKind>) => Array<Label>;
  outline: (first: number, count: number) => OutlinePage;
  revealInOutline: (name: string) => number | null;
  setOutlineOpen: (row: number, is_open: boolean) => null;
}

export interface BakedRequests extends QueryRequests {
  /** Meshes a tile with guides. Those without are baked. */
  tile: (region: number, spec: number) => Bytes;
  /** Fetches all of the network. */
  snapshot: () => { value: null, blob: Blob };
}

export const BAKED_FLAGS: Flags = {
  tile: ["tile"],
  snapshot: ["blob", "tile"],
};

export interface EngineRequests extends QueryRequests {
  /** Other requests go to this version from now on. The first has the number 0. */
  chooseVersion: (number: number) => null;
  /** Adds a version that has no files yet. It will read and mesh only where they differ from those of the chosen one. Their texts are known to share so many bytes at the start and at the end. */
  addVersion: (number: number, head: number, tail: number) => null;
  closeVersion: (number: number) => null;
  /** Gives the indices of a map's files among those of a folder, as the command would choose them. With sizes, an elevation model that would take the map over the size limit is passed over. */
  selectFiles: (paths: Array<string>, sizes: Array<number>, files: Blob[]) => Array<number>;
  selectClouds: (paths: Array<string>, has_map: boolean) => Array<number>;
  /** Gives the elevation model among a map's files, unpacked, after its sidecar. */
  elevationFiles: (files: Blob[]) => Array<FileContent>;
  /** Hashes the names and contents of a map's files. */
  fingerprint: (files: Blob[]) => string;
  /** Takes in a map's files, without parsing them. A helper only reads pieces for another worker. */
  load: (variants: Array<string>, is_helper: boolean, files: Blob[]) => Loaded;
  /** Gives nothing once a piece cannot be read alone, and `open` has to read the map as a whole. */
  readPiece: (index: number, wants_preview: boolean) => ReadPiece | null;
  /** Hands over a piece that has been read, or word that it could not be. */
  sendPiece: (index: number) => Bytes;
  receivePiece: (index: number, piece: Bytes) => null;
  /** Parses what is left of the loaded files. Where they hold an elevation model, the file is what `decodeElevation` made of it. */
  open: (is_draped: boolean, files: Blob[]) => Opened;
  /** Brings the text into memory, unless it is large. */
  keepText: () => null;
  firstTiles: () => FirstTiles;
  tile: (region: number, spec: number) => Bytes;
  /** The traffic and tools modules load the blob. */
  snapshot: () => { value: null, blob: Blob };
  /** Does one more step of checking, and gives the findings after the last. */
  checkOn: () => Array<FindingGroup> | null;
  /** The review module checks the blob by a profile. */
  profileInput: () => { value: null, blob: Blob };
  summary: () => Summary;
  editable: (name: string) => Editable | null;
  dragged: (from: [number, number, number], ray: RayNumbers, reach: number) => Dragged | null;
  /** Gives the map's files after an edit, unless the edit changes nothing. The map stays as it is. */
  edited: (edit: Edit, files: Blob[]) => Edited | null;
  cutOut: (names: Array<string>) => CutOut;
  /** Exports the map if the format is its own. The tools module writes all others. */
  rewrite: (format: ExportFormat, options: ExportOptions) => { value: Exported | null, blob: Blob };
}

export const ENGINE_FLAGS: Flags = {
  closeVersion: ["tile"],
  selectFiles: ["files"],
  elevationFiles: ["files"],
  fingerprint: ["files"],
  load: ["files"],
  open: ["files"],
  tile: ["tile"],
  snapshot: ["blob", "tile"],
  checkOn: ["background"],
  profileInput: ["blob", "background"],
  summary: ["background"],
  edited: ["files"],
  rewrite: ["blob"],
};

export interface TrafficRequests {
  loadSnapshot: (files: Blob[]) => null;
  /** Nothing starts on a map without a lane for a car. A drive that is refused leaves the one before. */
  startDrive: (options: DriveOptions, has_users_car: boolean, resumption: Resumption) => DriveStart | null;
  /** Makes at least one step. With pedals, forward and to the left, the user drives the ego. `shown` is the step on screen. */
  driveOn: (count: number, shown: number, pedals: [number, number] | null) => Array<Step>;
  /** Forgets the steps after one. */
  rewind: (tick: number) => null;
  /** Goes back or on toward a step, and gives the one that it has reached. */
  seek: (tick: number) => Step;
  setLight: (name: string, colour: LightColour | null) => Lights;
  trip: (tick: number) => TripReport;
  /** The findings have spans but no lines, which the engine's `sourcePlaces` gives. */
  driveEveryLane: () => DrivenLanes;
}

export const TRAFFIC_FLAGS: Flags = {
  loadSnapshot: ["files"],
  driveEveryLane: ["background"],
};

export interface ToolsRequests {
  /** The engine's `open` takes the blob. */
  decodeElevation: (files: Blob[]) => { value: null, blob: Blob };
  /** Gives the actor meshes of a drive whose ego is a .glb file. */
  carModel: (fitting: Fitting | null, files: Blob[]) => CarMeshes;
  sensorDefaults: () => [[LidarOptions, LidarOptions, LidarOptions], CameraOptions];
  /** Gives the camera's placement on the map, and its field of view from top to bottom. */
  aimCamera: (options: CameraOptions, car: [number, number, number, number, number, number, number]) => [[number, number, number, number, number, number, number], number];
  /** An MCAP recording needs no snapshot, so that it can outlast a map. */
  record: (messages: Array<RecordedMessage>) => null;
  finishRecording: () => Bytes | null;
  overlayKinds: (files: Blob[]) => Array<OverlayKind | null>;
  forgetTransforms: () => null;
  addTransforms: (kind: MessageType, messages: Array<Bytes>) => null;
  mapInRecording: (files: Blob[]) => Bytes | null;
  actorMeshes: () => Bytes;
  /** The requests after this one need it first. */
  loadSnapshot: (files: Blob[]) => null;
  exportAs: (format: ExportFormat, options: ExportOptions) => { value: Exported, blob: Blob };
  /** Gives a PCD file if the scan is saved, and otherwise a tile to draw. */
  scan: (step: SensedStep, options: LidarOptions, is_saved: boolean) => Bytes;
  startCameraRecording: (options: CameraOptions) => null;
  addFrame: (step: SensedStep, colour: Bytes) => null;
  finishCameraRecording: () => Bytes;
  rosMessages: (telemetry: StepTelemetry) => Array<RosMessage>;
  /** `root` names the frame that is the map's. */
  placeObservation: (kind: MessageType, data: Bytes, root: string) => PlacedObservation;
  /** Starts to read recorded trajectories, unless they leave a question open. Any meta files come after them. */
  openReplay: (options: TrackOptions, files: Blob[]) => OpenQuestion | null;
  readReplay: () => ReplayProgress;
  replayAt: (time: number, selected: number | null) => ReplayPicture;
  replayPaths: (colouring: PathColouring, shows_all: boolean, selected: number | null) => PathsPicture;
  trackPlot: (track: number) => TrackPlot | null;
  /** `ground` is the view's, and `zooms` are the least and the greatest of a tile server. */
  openDataset: (kind: OverlayKind, ground: number, zooms: [number, number], files: Blob[]) => null;
  /** Gives the fraction that is done, or nothing at the end. */
  readDataset: () => number | null;
  alignDataset: (alignment: Alignment, rise: number) => DatasetSummary;
  /** Puts the dataset on the latest snapshot. Gives false if it has to be read again for that. */
  moveDataset: (ground: number) => boolean;
  wantedNodes: (viewpoint: Viewpoint) => Array<[number, number, number]>;
  datasetNode: (key: [number, number, number], is_draped: boolean, colour: number) => DatasetNode | null;
  cloudPoint: (ray: RayNumbers, angle: number, heights: [number, number]) => [number, number, number] | null;
  groundGaps: () => Colouring | null;
}

export const TOOLS_FLAGS: Flags = {
  decodeElevation: ["files", "blob"],
  carModel: ["files"],
  overlayKinds: ["files"],
  mapInRecording: ["files"],
  loadSnapshot: ["files"],
  exportAs: ["blob"],
  openReplay: ["files"],
  replayPaths: ["tile"],
  openDataset: ["files"],
  datasetNode: ["tile"],
  groundGaps: ["background"],
};

export interface ReviewRequests {
  /** The other requests need this one first. */
  loadSnapshot: (files: Blob[]) => null;
  /** Gives the kind of the first table that has all the columns of a filter. */
  tableFor: (filter: string) => TableKind;
  tablePage: (query: TableQuery, first: number, count: number) => TablePage;
  /** Colours the lanes of the rows that pass, and gives the places of those rows. */
  tableMarks: (query: TableQuery) => [Colouring, Array<[number, number, number]>];
  tableCsv: (query: TableQuery) => { value: null, blob: Blob };
  /** The file is the snapshot of the old version. Each version has the id of its format. */
  compare: (formats: [string, string], tolerance: number, files: Blob[]) => Compared;
  /** The file is a `roadlens.toml`. */
  readSettings: (files: Blob[]) => CheckSettings;
  /** The files are the engine's `profileInput` and a `roadlens.toml`, of which either may be empty. Lines are left to the page. */
  checkBy: (profile: string | null, files: Blob[]) => Array<FindingGroup>;
  /** Each entry that is a change has its index. The blob is CSV, or else HTML to append to a saved page. */
  report: (title: string, entries: Array<[ReportEntry, number | null]>, is_csv: boolean) => { value: null, blob: Blob };
  /** The size is in CSS pixels. */
  svg: (options: FigureOptions, size: [number, number]) => { value: null, blob: Blob };
}

export const REVIEW_FLAGS: Flags = {
  loadSnapshot: ["files"],
  tableCsv: ["blob"],
  compare: ["files"],
  readSettings: ["files"],
  checkBy: ["files", "background"],
  report: ["blob"],
  svg: ["blob"],
};

export const PROFILES: Partial<Record<string, string>> = {"lanelet2":"autoware"};

export const BAKED = { manifest: "roadlens.json", version: 1 };

export const MIN_PIECE_BYTES = 1048576;
export const MAX_PIECES = 250;

export const DETAIL_BITS = 8;

export const MAX_MARKS = 500;

export const MARK_COLOURS: [string, string][] = [["orange","#e69f00"],["blue","#0072b2"],["green","#009e73"],["pink","#cc79a7"],["red","#d55e00"],["sky","#56b4e9"],["yellow","#f0e442"]];

export const PLAIN_MARK_COLOUR = "#1c232b";

export const MESSAGE_KINDS: Partial<Record<string, MessageKind>> = {
  "autoware_auto_perception_msgs/msg/DetectedObjects": "objects",
  "autoware_auto_perception_msgs/msg/PredictedObjects": "objects",
  "autoware_auto_perception_msgs/msg/TrackedObjects": "objects",
  "autoware_auto_planning_msgs/msg/Path": "path",
  "autoware_auto_planning_msgs/msg/Trajectory": "path",
  "autoware_perception_msgs/msg/DetectedObjects": "objects",
  "autoware_perception_msgs/msg/PredictedObjects": "objects",
  "autoware_perception_msgs/msg/TrackedObjects": "objects",
  "autoware_planning_msgs/msg/Path": "path",
  "autoware_planning_msgs/msg/Trajectory": "path",
  "geometry_msgs/msg/PoseStamped": "pose",
  "geometry_msgs/msg/PoseWithCovarianceStamped": "pose",
  "nav_msgs/msg/Odometry": "pose",
  "nav_msgs/msg/Path": "path",
  "sensor_msgs/msg/PointCloud2": "cloud",
  "tf2_msgs/msg/TFMessage": "transforms"
};

export const FORMATS: FormatDescription[] = [
  {
    "id": "opendrive",
    "title": "OpenDRIVE",
    "noun": "an OpenDRIVE map",
    "files": {
      "kind": "single",
      "extensions": [
        "xodr",
        "xodrz"
      ]
    },
    "capabilities": {
      "canEdit": true,
      "canEditTags": false,
      "canMovePoints": false,
      "canAttachLights": false,
      "canCut": true,
      "hasRoads": true,
      "takesProjector": false
    },
    "variants": [
      {
        "name": "temporaryLanes",
        "label": "Temporary lanes"
      }
    ],
    "optInRules": [
      "continuity.curvature"
    ]
  },
  {
    "id": "lanelet2",
    "title": "Lanelet2",
    "noun": "a Lanelet2 map",
    "files": {
      "kind": "single",
      "extensions": [
        "osm"
      ]
    },
    "capabilities": {
      "canEdit": true,
      "canEditTags": true,
      "canMovePoints": true,
      "canAttachLights": true,
      "canCut": true,
      "hasRoads": false,
      "takesProjector": true
    },
    "variants": [],
    "optInRules": []
  },
  {
    "id": "vectormap",
    "title": "Vector Map",
    "noun": "a Vector Map",
    "files": {
      "kind": "tables",
      "extension": "csv",
      "mainStem": "point"
    },
    "capabilities": {
      "canEdit": false,
      "canEditTags": false,
      "canMovePoints": false,
      "canAttachLights": false,
      "canCut": false,
      "hasRoads": false,
      "takesProjector": false
    },
    "variants": [],
    "optInRules": []
  },
  {
    "id": "apollo",
    "title": "Apollo",
    "noun": "an Apollo map",
    "files": {
      "kind": "named",
      "mainStem": "base_map",
      "derivedStems": [
        "sim_map",
        "routing_map"
      ],
      "extensions": [
        "bin",
        "xml",
        "txt"
      ]
    },
    "capabilities": {
      "canEdit": false,
      "canEditTags": false,
      "canMovePoints": false,
      "canAttachLights": false,
      "canCut": true,
      "hasRoads": false,
      "takesProjector": false
    },
    "variants": [],
    "optInRules": []
  }
];

/**
 * The axes apply first, then the turn about the map's origin, and then the shift.
 */
export type Alignment = { axes: Axes, turn: number, shift: [number, number], };

/**
 * The way to the lane that ends nearest to the goal.
 */
export type Approach = { lanes: Array<string>, length: number, 
/**
 * The gap is the straight distance from the way's end to the start of the goal.
 */
gap: number, };

/**
 * What a recording's x and y mean.
 */
export type Axes = "map" | "swapped" | "left-handed" | "lon-lat" | "lat-lon";

export type Bearing = { heading: number, curvature: number, };

export type Boundary = { at: number, 
/**
 * These are the kinds of record that start here.
 */
records: Array<string>, };

/**
 * The worker hands such a buffer over without a copy.
 */
export type Bytes = Uint8Array<ArrayBuffer>;

export type CameraOptions = { width: number, height: number, 
/**
 * This is the field of view from left to right, in degrees.
 */
angle: number, mount: Pose, };

export type Candidate = { title: string, note: string, 
/**
 * This says how the text was read. It can follow "Read as".
 */
reading: string, 
/**
 * This item is selected.
 */
item: Inspection | null, 
/**
 * The camera flies here. Without a point, the whole item is shown.
 */
point: [number, number, number] | null, };

/**
 * The optional parts of [`crate::Document`] and [`crate::Editor`] that a format has.
 */
export type Capabilities = { canEdit: boolean, canEditTags: boolean, canMovePoints: boolean, canAttachLights: boolean, canCut: boolean, 
/**
 * Its lanes belong to roads with reference lines.
 */
hasRoads: boolean, 
/**
 * Autoware's projector file says where its maps lie.
 */
takesProjector: boolean, };

export type CarMeshes = { fitting: Fitting, actorMeshes: Bytes, };

/**
 * The ego after one step.
 */
export type CarStatus = { 
/**
 * The id changes when the car is moved to a new start.
 */
id: number, 
/**
 * The placement is a position, and then a rotation as a quaternion.
 */
placement: [number, number, number, number, number, number, number], 
/**
 * The lane comes with s and t. A car that is off the lanes has none.
 */
lane: [string, number, number] | null, roadName: string, speed: number, yawRate: number, stopReason: string | null, hasArrived: boolean, };

export type Cell = { value: CellValue, 
/**
 * An extreme has the place where it is reached.
 */
position: [number, number, number] | null, };

export type CellValue = boolean | number | string | null;

/**
 * These fields are public, as the output of `roadlens diff`.
 */
export type Change = { kind: ChangeKind, subject: ChangeSubject, old: string | null, new: string | null, 
/**
 * This is the largest move of an edge. What is added or removed has none.
 */
distance: number | null, fields: Array<string>, values: Array<Difference>, position: [number, number, number] | null, message: string, };

export type ChangeKind = "removed" | "added" | "moved" | "changed";

export type ChangeSubject = "map" | "lane" | "marking" | "signal" | "object";

/**
 * Rules are given by their full ids.
 */
export type CheckSettings = { profile: string | null, failOn: Severity | null, ignored: Array<string>, 
/**
 * These rules are on, although they are opt-in.
 */
enabled: Array<string>, severities: Array<[string, Severity]>, };

export type CloudFacts = { pointCount: number, 
/**
 * These are the lowest and the highest point.
 */
heights: [number, number], colouredHeights: [number, number], 
/**
 * These are in CSS's form, from the lowest.
 */
colours: Array<string>, 
/**
 * There are none if all points have the same.
 */
intensities: [number, number] | null, 
/**
 * This is the median height of the lanes above the cloud's ground, if it has any under them.
 */
groundGap: number | null, };

export type ColourBy = "laneType" | "curvature" | "radius" | "width" | "slope" | "height" | "speedLimit" | "direction" | "junction" | "road";

export type Colouring = { 
/**
 * The view takes these as 32-bit words.
 */
colours: Bytes, legend: Legend, };

export type Column = { 
/**
 * The name is public.
 */
name: string, kind: ColumnKind, };

export type ColumnKind = "text" | "flag" | "count" | "length" | "slope" | "speed";

export type Compared = { changes: Array<ListedChange>, 
/**
 * This counts the changes that are removals, additions, moves and others, listed or not.
 */
counts: [number, number, number, number], 
/**
 * These CSS colours are in the order of the counts.
 */
colours: [string, string, string, string], 
/**
 * The old version comes first.
 */
colourings: [Colouring, Colouring], 
/**
 * A point of the old map lies at the second of these in the new map's frame, where all is turned by the angle.
 */
shift: [[number, number, number], [number, number, number], number], };

export type CrossSection = { reading: Reading, 
/**
 * The lanes are from left to right, looking along the axis.
 */
lanes: Array<CutLane>, 
/**
 * These are the ends of the cut, on the map.
 */
ends: [[number, number, number], [number, number, number]], };

export type CutLane = { id: string, 
/**
 * This is its id within the section.
 */
label: string, typeName: string, width: number, 
/**
 * The direction is for one who looks along the axis. A lane without cars has none.
 */
traffic: Traffic | null, isOnPath: boolean, 
/**
 * The points are from left to right. Each has the distance in plan to the right of the reading's position, and the
 * height above it.
 */
surface: Array<[number, number]>, };

export type CutOut = { 
/**
 * The part's file name ends in a dot and this.
 */
extension: string, text: string, 
/**
 * The part has this many roads or lanelets.
 */
count: number, };

export type DatasetFacts = { "kind": "cloud" } & CloudFacts | { "kind": "photo", size: [number, number], metresPerPixel: number, } | { "kind": "vectors", featureCount: number, } | { "kind": "tiles" };

export type DatasetNode = { "shape": "points", origin: [number, number, number], points: Bytes, } | { "shape": "raster", origin: [number, number, number], grid: Bytes, image: [number, number, Bytes] | null, } | { "shape": "lines", tile: Bytes, };

export type DatasetSummary = { facts: DatasetFacts, warnings: Array<string>, misfit: MisfitReport | null, };

/**
 * One field, with its values as text for people.
 */
export type Difference = { field: string, old: string, new: string, };

export type Dragged = { position: [number, number, number], isSnapped: boolean, };

export type DrawnRoute = { route: Route, tile: Bytes, };

export type DriveOptions = { seed: number, 
/**
 * The count includes the ego.
 */
vehicles: number, pedestrians: number, 
/**
 * The ego starts on the first of these lanes, and drives to the second.
 */
from: string | null, to: string | null, };

export type DriveStart = { stepSeconds: number, actorMeshes: Bytes, lamps: Bytes, lights: Array<LightStatus>, step: Step, };

export type DrivenLanes = { lanes: number, metres: number, groups: Array<FindingGroup>, };

/**
 * Items are given by name. A lane's sides and ends are its driver's.
 */
export type Edit = { "xml": { item: string, text: string, } } | { "speedLimit": { lane: string, limit: number | null, } } | { "laneType": { lane: string, name: string, } } | { "marking": { lane: string, isLeft: boolean, style: MarkingStyle, } } | { "link": { lane: string, isExit: boolean, other: string, isLinked: boolean, } } | { "tag": { item: string, key: string, value: string | null, } } | { "point": { item: string, from: [number, number, number], to: [number, number, number], } } | { "light": { lane: string, light: string, isAttached: boolean, } };

export type Editable = { 
/**
 * The XML is left out where it is too long to edit.
 */
xml: string | null, lane: EditableLane | null, 
/**
 * These are the nodes that can be dragged.
 */
points: Array<[number, number, number]>, };

export type EditableEnd = { handle: [number, number, number], links: Array<string>, };

export type EditableLane = { types: Array<string>, 
/**
 * The markings are on the driver's left and right. One that is none of the styles is missing.
 */
markings: [MarkingStyle | null, MarkingStyle | null], 
/**
 * These are the entrance and the exit.
 */
ends: [EditableEnd, EditableEnd], lights: Array<string>, };

export type Edited = { companions: Array<FileContent>, 
/**
 * The bytes are empty where there are splices.
 */
main: FileContent, 
/**
 * Each replaces the bytes from a start to an end in the request's file of that name. They are in order.
 */
splices: Array<[number, number, Bytes]>, 
/**
 * This is for `addVersion`, in either direction.
 */
shared: [number, number], };

export type EventKind = "lane-change" | "departure" | "wrong-way" | "speeding";

/**
 * A piece of the map's text. Offsets into `text` are in UTF-16 units.
 */
export type Excerpt = { 
/**
 * The file is named only where the map has several.
 */
file: string | null, text: string, 
/**
 * Each row of the text has its line in the file. A very long line has several rows.
 */
lines: Array<number>, focus: number, mark: [number, number], 
/**
 * Asking for these focuses gives the text before this piece and after it.
 */
earlier: number | null, later: number | null, };

/**
 * A request names a format by its extension.
 */
export type ExportFormat = "glb" | "geojson" | "osm" | "xodr" | "json" | "obj";

export type ExportOptions = { 
/**
 * These are the names of the items to export; none for the whole map.
 */
only: Array<string>, 
/**
 * The tolerance is in metres.
 */
tolerance: number | null, 
/**
 * These are the latitude and longitude of the map's point 0, 0, as they are typed.
 */
origin: string | null, 
/**
 * An OpenDRIVE export gives every road the rule of right-hand traffic, for programs that know no other.
 */
rht: boolean, };

export type Exported = { 
/**
 * Each sentence tells of something that the format could not take as it is.
 */
warnings: Array<string>, 
/**
 * Autoware needs a projector file with this text beside a Lanelet2 map.
 */
projector: string | null, };

export type Extreme = { 
/**
 * The size is a jump's length or a curve's radius, in metres.
 */
size: number, position: [number, number, number], };

/**
 * Each is the text of the attribute with its name.
 */
export type FigureOptions = { view?: string | null, selection?: string | null, route?: string | null, layers?: string | null, colouring?: string | null, theme?: string | null, annotations?: string | null, step?: string | null, };

export type FileContent = { name: string, bytes: Bytes, };

/**
 * How a map of one format lies in files. Extensions are in lower case, without the dot.
 */
export type FileLayout = { "kind": "single", extensions: Array<string>, } | { "kind": "tables", extension: string, mainStem: string, } | { "kind": "named", mainStem: string, derivedStems: Array<string>, extensions: Array<string>, };

export type Finding = { 
/**
 * The file is named only where the map has several.
 */
file: string | null, rule: string, severity: Severity, message: string, line: number, column: number, position: [number, number, number] | null, 
/**
 * The finding is on the lane or other item with this name.
 */
item: string | null, 
/**
 * This many more of its rule and severity are not listed.
 */
unlisted: number, 
/**
 * It is not on a lane that is closed to motor vehicles.
 */
affects_driving: boolean, 
/**
 * Findings of one map with the same number are mended together. One that stands alone has none.
 */
cause: number | null, };

export type FindingGroup = { rule: string, title: string, severity: Severity, 
/**
 * The count includes those that are not listed.
 */
count: number, 
/**
 * Each finding has its span in the source.
 */
findings: Array<[Finding, [number, number]]>, };

export type FirstTiles = { ground: number, regions: Bytes, 
/**
 * The first tiles that are kept are left out.
 */
tiles: Array<Bytes>, 
/**
 * A region has 0 if no tile of the version before holds, or else one more than the level of the finest that does.
 */
kept: Bytes, };

/**
 * How a model is made a car. Its +y is up, as glTF has it.
 */
export type Fitting = { scale: number, forward: Forward, };

export type FormatDescription = { 
/**
 * The id is public, as the `format` of a map's info.
 */
id: string, title: string, 
/**
 * A sentence calls one map of it so, as in "a Vector Map".
 */
noun: string, files: FileLayout, capabilities: Capabilities, variants: Array<Variant>, 
/**
 * The findings of the rules with these ids are shown only to those who ask for them.
 */
optInRules: Array<string>, };

export type Forward = "+z" | "-z" | "+x" | "-x";

export type HeadingUnit = "rad" | "deg" | "compass";

export type Highlight = { feature: number, tile: Bytes, };

/**
 * A light that is held, or let go, from a step on.
 */
export type Hold = { tick: number, name: string, colour: LightColour | null, };

/**
 * These facts of a map are public, as the output of `roadlens info` and the result of a load.
 */
export type Info = { format: string, 
/**
 * The file gives this name, which may be empty.
 */
name: string, revision: string | null, counts: { [key in string]: number }, 
/**
 * This sentence says where the coordinates come from.
 */
coordinates: string, 
/**
 * This sentence says what was done with an elevation model.
 */
terrain: string | null, 
/**
 * This counts what the file holds that is not drawn.
 */
undrawn: { [key in string]: number }, };

/**
 * The facts of a lane at one point, or of a map object or signal.
 */
export type Inspection = { id: string, typeName: string, 
/**
 * The item is written here. The file is named only where the map has several.
 */
file: string | null, line: number, 
/**
 * The span is in bytes of the source.
 */
span: [number, number], position: [number, number, number], 
/**
 * These are the longitude and the latitude.
 */
geographic: [number, number] | null, lane: LaneSpot | null, 
/**
 * The links name other items, under labels.
 */
links: Array<[string, Array<string>]>, tags: Array<[string, string]>, };

export type Label = { id: string, kind: LabelKind, text: string, position: [number, number, number], 
/**
 * The size is in pixels.
 */
size: [number, number], };

/**
 * The kinds are in order of precedence.
 */
export type LabelKind = "junction" | "signal" | "road" | "lane";

export type LanePlace = { id: string, s: number, t: number, 
/**
 * The offset is from the lane's centre in plan, positive to the left of travel.
 */
offset: number, };

/**
 * Angles and curvatures go by rising s.
 */
export type LaneSpot = { road: RoadPlace | null, junction: string | null, runsWithS: boolean, isTwoWay: boolean, isDrivable: boolean, s: number, t: number, 
/**
 * The offset counts from halfway between the lane's edges, toward rising t.
 */
offset: number, 
/**
 * This is the offset from the lane's centre in plan, positive to the left of travel.
 */
fromCentre: number, width: number, slope: number, banking: number, speedLimit: number | null, rules: TrafficRules, 
/**
 * Without a reference line, the centre's curvature is estimated from points.
 */
referenceLine: Bearing | null, laneCentre: Bearing, predecessors: Array<string>, successors: Array<string>, 
/**
 * These are other lanes on the same spot, as in a junction.
 */
overlapping: Array<string>, };

/**
 * A part of the picture that can be shown or hidden.
 */
export type Layer = "lanes" | "markings" | "junctions" | "objects" | "signals" | "grid" | "junctionOutlines" | "referenceLines" | "laneCentres" | "links" | "wireframe";

/**
 * Colours are in CSS's form.
 */
export type Legend = { title: string, 
/**
 * These are the colours of a continuous scale at even steps, if there is one.
 */
gradient: Array<string>, 
/**
 * These are its values at even steps, from end to end.
 */
ticks: Array<string>, 
/**
 * These are its ends, where they can be chosen.
 */
range: [number, number] | null, 
/**
 * These are labels with their colours.
 */
swatches: Array<[string, string]>, };

/**
 * Angles are in degrees.
 */
export type LidarOptions = { channels: number, columns: number, lowest: number, highest: number, sweep: number, range: number, 
/**
 * The rate is in scans per second.
 */
rate: number, noise: number, seed: number, mount: Pose, };

export type LightColour = "red" | "amber" | "green";

export type LightStatus = { signal: string, 
/**
 * These are the names by which the signal and its heads are selected.
 */
names: Array<string>, colour: LightColour, isHeld: boolean, };

export type Lights = { lights: Array<LightStatus>, aspects: Bytes, };

export type LimitRule = { participants: Array<string>, 
/**
 * The speed is in m/s. It is missing where the map says that there is no limit.
 */
speed: number | null, isAdvised: boolean, origin: RuleOrigin, };

export type ListedChange = { change: Change, 
/**
 * Each version has the span of the item, and then that of its road.
 */
spans: [Array<[number, number]>, Array<[number, number]>], 
/**
 * These lines show where an item was that is removed or has moved.
 */
earlier: Array<Array<[number, number, number]>>, };

export type Loaded = { 
/**
 * The map can be read in this many pieces.
 */
pieceCount: number, 
/**
 * Another worker can read pieces from the file with this name.
 */
sharedFile: string | null, 
/**
 * These are the elevation model's files, for `decodeElevation`.
 */
elevation: Array<FileContent>, };

export type Location = { 
/**
 * The best match comes first.
 */
lanes: Array<LanePlace>, 
/**
 * This is there only where the point is on no lane.
 */
nearest: NearestLane | null, lat: number | null, lon: number | null, };

export type LoneHighlight = { highlight: Highlight, 
/**
 * The item's label points here.
 */
position: [number, number, number], 
/**
 * These are the corners of a box around the item.
 */
corners: Array<[number, number, number]>, };

/**
 * All that a page needs before it asks for the first tiles.
 */
export type Manifest = { roadlens_format: number, 
/**
 * The other files are in the folder with this name. It is a hash of them, so that no cache mixes two bakes.
 */
folder: string, 
/**
 * This is the name of the file that was baked.
 */
name: string, info: Info, isGeoreferenced: boolean, ground: number, firstTileCount: number, };

export type MarkingStyle = "none" | "solid" | "dashed" | "double" | "solidYellow" | "dashedYellow" | "doubleYellow" | "kerb";

export type Matches = { 
/**
 * The best candidate comes first.
 */
candidates: Array<Candidate>, unlisted: number, 
/**
 * This says whether the first candidate is what was meant, beyond doubt.
 */
isCertain: boolean, 
/**
 * This says why there are no candidates.
 */
miss: string | null, };

export type MessageKind = "pose" | "path" | "objects" | "cloud" | "transforms";

export type MessageType = { name: string, encoding: string, schema: string, };

export type MisfitReport = { message: string, remedy: Alignment, isFitting: boolean, };

export type NamedPlace = { position: [number, number, number], 
/**
 * A place on a lane has the lane's two edges beside it.
 */
edges: [[number, number, number], [number, number, number]] | null, };

export type NearestLane = { id: string, s: number, offset: number, 
/**
 * The distance is to the lane's edge, in plan.
 */
distance: number, };

export type OpenQuestion = { message: string, question: Question, };

export type Opened = { info: Info, format: FormatDescription, hasTerrain: boolean, isGeoreferenced: boolean, variants: Array<Variant>, 
/**
 * Each sentence tells of a file that is not used.
 */
unusedFiles: Array<string>, };

export type OutlinePage = { 
/**
 * This counts all rows that are unfolded.
 */
count: number, first: number, rows: Array<OutlineRow>, };

export type OutlineRow = { depth: number, 
/**
 * This is the item's name. The heading of a group has none.
 */
id: string | null, title: string, note: string, 
/**
 * This is missing for a row that holds no others.
 */
isOpen: boolean | null, isShown: boolean, 
/**
 * This is the row that holds it.
 */
parent: number | null, };

export type OverlayKind = "recording" | "cloud" | "photo" | "vectors" | "tiles";

export type PathColouring = "speed" | "time" | "offset";

export type PathPlace = { "at": number } | { "onLane": [string, number] } | { "near": [number, number, number] };

/**
 * What a plot runs along.
 */
export type PathSubject = { "item": string } | { "route": Array<string> };

export type PathsPicture = { tile: Bytes | null, 
/**
 * Each colour stands for the values from its number on, in km/h, seconds from the start, or metres.
 */
legend: Array<[number, string]>, };

export type PlacedObservation = { "tile": Bytes | null } | { "unplaced": string };

/**
 * A pose as x, y and z, and then roll, pitch and yaw in degrees, about fixed axes in that order.
 */
export type Pose = [number, number, number, number, number, number];

export type Profile = { 
/**
 * The whole path has this extent.
 */
extent: [number, number], 
/**
 * The readings are in order. At a boundary there are two, one for each side.
 */
readings: Array<Reading>, 
/**
 * The boundaries are left out where the range has too many.
 */
boundaries: Array<Boundary> | null, };

/**
 * What a column of a table can hold.
 */
export type Quantity = "time" | "track" | "x" | "y" | "z" | "lat" | "lon" | "heading" | "speed";

/**
 * What a table leaves open, and an option can settle.
 */
export type Question = { "about": "column", quantities: Array<Quantity>, columns: Array<string>, } | { "about": "timeUnit" };

/**
 * The start of an element in a map's text.
 */
export type Quote = { file: string, line: number, text: string, };

/**
 * These are the seven numbers that the view gives for a pixel.
 */
export type RayNumbers = Float64Array;

export type ReadPiece = { 
/**
 * This tile shows the piece's roads roughly, if it has any.
 */
preview: Bytes | null, };

/**
 * The values at one place. Signs go by the direction of the axis.
 */
export type Reading = { 
/**
 * This is the place on the axis.
 */
at: number, 
/**
 * These are the road or lane, and the s on it.
 */
id: string, s: number, position: [number, number, number], heading: number, 
/**
 * The curvature is that of the lane's centre, or of a road's reference line.
 */
curvature: number, 
/**
 * This is given beside a lane that has a reference line.
 */
referenceCurvature: number | null, width: number, slope: number, banking: number, 
/**
 * A road has the highest limit of its lanes for cars.
 */
speedLimit: number | null, };

export type RecordedMessage = { topic: string, nanoseconds: number, bytes: Bytes, };

export type ReplayPicture = { actors: Bytes, trails: Bytes | null, 
/**
 * Each road user that is there has its track and its middle.
 */
present: Array<[number, [number, number, number]]>, selected: TrackStatus | null, };

export type ReplayProgress = { fraction: number, 
/**
 * This comes with the last step.
 */
summary: ReplaySummary | null, };

export type ReplaySummary = { 
/**
 * There is none for poses without times.
 */
span: [number, number] | null, 
/**
 * This is the usual time between two poses of a track.
 */
step: number, poseCount: number, trackCount: number, 
/**
 * These are the labels of the first tracks.
 */
labels: Array<string>, 
/**
 * These are in order of time.
 */
events: Array<TrackEvent>, eventCounts: Array<[EventKind, number]>, 
/**
 * The first pose lies here.
 */
start: [number, number, number], warnings: Array<string>, misfit: MisfitReport | null, };

export type ReportEntry = { 
/**
 * This is a finding's severity, or the kind of a change.
 */
kind: string, 
/**
 * This is a finding's rule, or what sort of thing has changed.
 */
topic: string, message: string, 
/**
 * This names an item of the map that the report is about.
 */
item: string | null, position: [number, number, number] | null, 
/**
 * A change quotes the old version, and then the new one.
 */
quotes: Array<Quote>, comment: string, };

/**
 * Where a drive is to start: at a step, with a time on its clock, after some lights have been held.
 */
export type Resumption = { tick: number, time: number, holds: Array<Hold>, };

export type RoadPlace = { id: string, name: string, section: string, lane: string, };

export type RosMessage = { topic: string, schemaName: string, schema: string, nanoseconds: number, bytes: Bytes, };

export type Route = { 
/**
 * The lanes include both ends. They are missing where there is no way.
 */
lanes: Array<string> | null, length: number | null, 
/**
 * This is given only where there is no way.
 */
nearest: Approach | null, };

export type RuleOrigin = { 
/**
 * The text reads like "from sign 9".
 */
text: string, 
/**
 * This names the signal, where the record is one.
 */
item: string | null, 
/**
 * The record is written on this line.
 */
line: number | null, 
/**
 * The file is silent, and a convention of its format holds.
 */
isDefault: boolean, };

export type SensedCar = { placement: [number, number, number, number, number, number, number], speed: number, yawRate: number, };

/**
 * Sensors are told the step to look at, since the drive runs ahead of the screen.
 */
export type SensedStep = { time: number, car: SensedCar | null, actors: Bytes, };

export type Severity = "error" | "warning" | "note";

export type SourcePlace = { 
/**
 * The file is named only where the map has several.
 */
file: string | null, line: number, column: number, };

export type Spelling = { frame: string, text: string, };

/**
 * All that moves, after one step.
 */
export type Step = { 
/**
 * The tick counts the steps of this drive.
 */
tick: number, 
/**
 * The time goes on from that of a drive that was resumed.
 */
time: number, car: CarStatus | null, actors: Bytes, 
/**
 * Each light is red, amber or green, from 0.
 */
aspects: Bytes, };

export type StepTelemetry = { step: SensedStep, lidar: LidarOptions | null, isScanDue: boolean, camera: CameraOptions | null, 
/**
 * The camera's picture is there where one is due.
 */
jpeg: Bytes | null, };

export type Summary = { 
/**
 * The header's values are as the file has them.
 */
header: Array<[string, string]>, georeference: string | null, 
/**
 * These are the least and the greatest x, y and z of the lanes.
 */
extent: [[number, number, number], [number, number, number]] | null, 
/**
 * These are the latitude and longitude of the map's middle.
 */
middle: [number, number] | null, 
/**
 * These are metres of lane centre for each type, longest first.
 */
laneLengths: Array<[string, number]>, };

export type TableKind = "lanes" | "roads" | "junctions" | "signals";

export type TablePage = { columns: Array<Column>, rows: Array<TableRow>, 
/**
 * So many rows pass the filter, out of the total.
 */
count: number, total: number, };

export type TableQuery = { kind: TableKind, filter: string, 
/**
 * This is the index of a column, and whether its values fall.
 */
order: [number, boolean] | null, };

export type TableRow = { item: string, cells: Array<Cell>, 
/**
 * This is the place of the extreme that the row is filtered or sorted by.
 */
position: [number, number, number] | null, };

export type TimeUnit = "s" | "ms" | "us" | "ns";

export type TrackEvent = { kind: EventKind, track: number, label: string, time: number, 
/**
 * The state that the event begins lasts until this time.
 */
end: number, position: [number, number, number], 
/**
 * The first lane is the one that is left, and the second is the one at the event's time.
 */
lanes: [string, string], topSpeed: number, };

export type TrackOptions = { 
/**
 * Each names the column of a quantity. An empty name leaves the quantity out.
 */
columns: Array<[Quantity, string]>, timeUnit: TimeUnit | null, headingUnit: HeadingUnit | null, 
/**
 * A table that counts frames has so many in a second.
 */
frameRate: number | null, 
/**
 * Only this topic of an MCAP file is read.
 */
topic: string | null, alignment: Alignment, };

export type TrackPlot = { label: string, kind: string | null, span: [number, number], start: [number, number, number], 
/**
 * Each point has a time and a value.
 */
speeds: Array<[number, number]>, offsets: Array<[number, number]>, };

/**
 * The facts of a road user's latest pose.
 */
export type TrackStatus = { placement: [number, number, number, number, number, number, number], lane: string, s: number, offset: number, distance: number, speed: number, speedLimit: number | null, };

export type Traffic = "away" | "toward" | "both";

export type TrafficRules = { participants: Array<string>, accessOrigin: RuleOrigin, 
/**
 * These of them may take it both ways.
 */
twoWay: Array<string>, directionOrigin: RuleOrigin, 
/**
 * The limit is missing where the map gives the lane's main user none.
 */
limit: LimitRule | null, 
/**
 * These limits bind other users than the main one.
 */
otherLimits: Array<LimitRule>, };

export type TripReport = { lanes: Array<string>, roads: Array<string>, 
/**
 * The car stands at the end of its way after this many seconds.
 */
duration: number, distance: number, map_length: number, lengths_differ: boolean, largest_jump: Extreme | null, sharpest_curve: Extreme | null, };

/**
 * Another way to read one file, which the user can turn on.
 */
export type Variant = { 
/**
 * Links and options hold this name.
 */
name: string, label: string, };

export type Viewpoint = { 
/**
 * These are the view's six numbers.
 */
camera: [number, number, number, number, number, number], viewport: [number, number], maxPoints: number, };

export type Visibility = { 
/**
 * The view takes one byte for each feature.
 */
presences: Bytes, 
/**
 * Only layers whose colours have a meaning have a legend.
 */
legends: Array<Legend>, };
