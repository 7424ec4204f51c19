//! The requests of the engine module, which reads, meshes, checks and edits one map, and answers queries on it.

mod session;
mod values;

use roadlens_check::FindingGroup;
use roadlens_edit::{CutOut, Dragged, Edit, Editable};
use roadlens_export::{ExportFormat, ExportOptions, Exported};
use roadlens_network::write_snapshot;
use roadlens_query::{
    ColourBy, CrossSection, Excerpt, Inspection, Label, LabelKind, Location, Matches, OutlinePage, Profile, Spelling,
    Summary,
};
use roadlens_scene::Layer;

pub use self::session::EngineSession;
use self::values::{
    Colouring, DrawnRoute, FirstTiles, Highlight, Loaded, Opened, PathPlace, PathSubject, SourcePlace, Visibility,
};
use super::{
    table::requests,
    values::{Bytes, FileContent, RayNumbers},
};

requests! { EngineSession, |session, host| [then session.ensure_text_was_readable()]
    /// Gives the indices of a map's files among those of a folder, as the command would choose them.
    /// With sizes, an elevation model that would take the map over the size limit is passed over.
    selectFiles(paths: Vec<String>, sizes: Vec<f64>) [files] -> Vec<usize> = session::select_files(paths, &sizes, host)?;
    /// Gives the elevation model among a map's files, unpacked, after its sidecar.
    elevationFiles() [files] -> Vec<FileContent> = session::elevation_files(host)?;

    /// Takes in a map's files, without parsing them.
    load(wants_fingerprint: bool) [files] -> Loaded = session.load(wants_fingerprint, host)?;
    /// Parses what was loaded. Where that held an elevation model, the file is what `decodeElevation` made of it.
    open(is_draped: bool, variants: Vec<String>) [files] -> Opened = session.open(is_draped, variants, host)?;
    firstTiles() -> FirstTiles = session.first_tiles(host)?;
    tile(region: usize, spec: u32) [tile] -> Bytes = session.tile(region, spec)?;
    /// The traffic and tools modules load the blob.
    snapshot() [blob, tile] -> () = write_snapshot(session.map()?.snapshot(), host)?;
    /// Does one more step of checking, and gives the findings after the last.
    checkOn() [background] -> Option<Vec<FindingGroup>> = session.check_on()?;
    sourcePlaces(offsets: Vec<u32>) -> Vec<SourcePlace> = session.source_places(&offsets)?;

    pick(ray: RayNumbers) -> Option<Inspection> = session.map()?.pick(ray.into());
    surfacePoint(ray: RayNumbers) -> Option<[f64; 3]> = session.map()?.surface_point(ray.into()).map(Into::into);
    inspect(name: String) -> Option<Inspection> = session.map()?.inspect(&name);
    inspectNear(name: String, point: [f64; 3]) -> Option<Inspection> = session.map()?.inspect_near(&name, point);
    locate(x: f64, y: f64, z: Option<f64>) -> Location = session.map()?.locate(x, y, z);
    highlight(name: String) -> Option<Highlight> = session.map()?.highlight(&name).map(Into::into);
    route(from: String, to: String, either_way: bool) -> DrawnRoute = session.map()?.drawn_route([&from, &to], either_way)?.into();
    search(text: String) -> Matches = session.map()?.search(&text);
    summary() [background] -> Summary = session.map()?.summary();
    excerpt(focus: u32, mark: [u32; 2]) -> Excerpt = session.map()?.excerpt(focus, mark);
    spellings(point: [f64; 3], lane: String, s: Option<f64>) -> Vec<Spelling> =
        session.map()?.spellings(point.into(), s.map(|s| (lane.as_str(), s)));
    profile(subject: PathSubject, range: Option<[f64; 2]>) -> Option<Profile> = session.profile(subject, range)?;
    /// There is none where the place is on a lane that is no part of the subject.
    crossSection(subject: PathSubject, place: PathPlace) -> Option<CrossSection> = session.cross_section(subject, place)?;

    /// Says what can be picked. A road or junction is hidden or isolated with all that belongs to it.
    show(layers: Vec<Layer>, hidden: Vec<String>, isolated: Vec<String>) -> Visibility =
        session.show(layers, &hidden, &isolated)?;
    colouring(by: ColourBy, range: Option<[f64; 2]>) -> Colouring = session.map()?.colouring(by, range).into();
    /// The view is the camera's target, distance, heading and tilt, then the viewport's width and height.
    labels(view: Vec<f64>, kinds: Vec<LabelKind>) -> Vec<Label> = session.labels(&view, &kinds)?;
    outline(first: usize, count: usize) -> OutlinePage = session.with_outline(|outline, map| outline.page(map, first, count))?;
    revealInOutline(name: String) -> Option<usize> = session.with_outline(|outline, map| outline.reveal(map, &name))?;
    setOutlineOpen(row: usize, is_open: bool) -> () = session.with_outline(|outline, map| outline.set_open(map, row, is_open))?;

    editable(name: String) -> Option<Editable> = session.map()?.editing().editable(&name);
    dragged(from: [f64; 3], ray: RayNumbers, reach: f64) -> Option<Dragged> =
        session.map()?.editing().dragged(from.into(), ray.into(), reach);
    /// Gives the map's files, unpacked, with the edited one last, unless the edit changes nothing. The map stays as it is.
    edited(edit: Edit) [files] -> Option<Vec<FileContent>> = session.edited(&edit, host)?;
    cutOut(names: Vec<String>) -> CutOut = session.map()?.editing().cut_out(&names)?;
    /// Exports the map if the format is its own. The tools module writes all others.
    rewrite(format: ExportFormat, options: ExportOptions) [blob] -> Option<Exported> =
        session.map()?.rewrite(format, &options, host)?;
}
