//! The requests that ask about a map, whether it has been read from its files or is baked.

mod session;
mod values;

use roadlens_query::{
    ColourBy, CrossSection, Excerpt, Inspection, Label, LabelKind, Location, Matches, NamedPlace, OutlinePage, Profile,
    Spelling,
};
use roadlens_scene::Layer;

use self::values::{DrawnRoute, Highlight, LoneHighlight, PathPlace, PathSubject, SourcePlace, Visibility};
pub use self::{
    session::{QuerySession, QueryState},
    values::Colouring,
};
use super::{table::requests, values::RayNumbers};

requests! { QuerySession<'_>, |session, _host|
    sourcePlaces(offsets: Vec<u32>) -> Vec<SourcePlace> = session.source_places(&offsets);
    /// Gives the start of the text at each span.
    sourceTexts(spans: Vec<[u32; 2]>, max_bytes: usize) -> Vec<String> = session.source_texts(&spans, max_bytes);
    pick(ray: RayNumbers) -> Option<Inspection> = session.map.pick(ray.into());
    surfacePoint(ray: RayNumbers) -> Option<[f64; 3]> = session.map.surface_point(ray.into()).map(Into::into);
    inspect(name: String) -> Option<Inspection> = session.map.inspect(&name);
    inspectNear(name: String, point: [f64; 3]) -> Option<Inspection> = session.map.inspect_near(&name, point);
    locate(x: f64, y: f64, z: Option<f64>) -> Location = session.map.locate(x, y, z);
    highlight(name: String) -> Option<Highlight> = session.map.highlight(&name).map(Into::into);
    /// The names have commas between them.
    loneHighlights(names: String) -> Vec<LoneHighlight> = session.lone_highlights(&names)?;
    place(text: String) -> NamedPlace = session.map.place(&text)?;
    route(from: String, to: String, either_way: bool) -> DrawnRoute = session.map.drawn_route([&from, &to], either_way)?.into();
    search(text: String) -> Matches = session.map.search(&text);
    excerpt(focus: u32, mark: [u32; 2]) -> Excerpt = session.map.excerpt(focus, mark);
    spellings(point: [f64; 3], lane: String, s: Option<f64>) -> Vec<Spelling> =
        session.map.spellings(point.into(), s.map(|s| (lane.as_str(), s)));
    profile(subject: PathSubject, range: Option<[f64; 2]>) -> Option<Profile> = session.profile(subject, range);
    /// There is none where the place is on a lane that is no part of the subject.
    crossSection(subject: PathSubject, place: PathPlace) -> Option<CrossSection> = session.cross_section(subject, place);

    /// Says what can be picked. A road or junction is hidden or isolated with all that belongs to it.
    show(layers: Vec<Layer>, hidden: Vec<String>, isolated: Vec<String>) -> Visibility =
        session.show(layers, &hidden, &isolated);
    colouring(by: ColourBy, range: Option<[f64; 2]>) -> Colouring = session.map.colouring(by, range).into();
    /// The view is the camera's target, distance, heading and tilt, then the viewport's width and height.
    labels(view: Vec<f64>, kinds: Vec<LabelKind>) -> Vec<Label> = session.labels(&view, &kinds)?;
    outline(first: usize, count: usize) -> OutlinePage = session.with_outline(|outline, map| outline.page(map, first, count));
    revealInOutline(name: String) -> Option<usize> = session.with_outline(|outline, map| outline.reveal(map, &name));
    setOutlineOpen(row: usize, is_open: bool) -> () = session.with_outline(|outline, map| outline.set_open(map, row, is_open));
}
