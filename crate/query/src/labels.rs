//! Chooses the ids to write on the map, so that none covers another.

use glam::{DVec2, DVec3};
use roadlens_geometry::{SharedSort, Station};
use roadlens_network::{Item, Lane, Network};
use roadlens_scene::{Bounds, Camera};
use serde::{Deserialize, Serialize};

use crate::{Queries, listing::is_shown};

const MAX_LABELS: usize = 250;
const MAX_CHARACTERS: usize = 28;
/// The sizes are in pixels, as the page sets labels.
const CHARACTER_WIDTH: f64 = 6.7;
const PADDING: f64 = 9.0;
const HEIGHT: f64 = 17.0;
const GAP: f64 = 4.0;
/// A long road or lane has a place for its label this often, so that one is in view from close by.
const SPACING: f64 = 12.0;
const MAX_PLACES: f64 = 1e6;
/// A thing must span this many pixels to get a label.
const ROAD_PIXELS: f64 = 70.0;
const CONNECTING_ROAD_PIXELS: f64 = 220.0;
const JUNCTION_PIXELS: f64 = 28.0;
const LANE_LENGTH_PIXELS: f64 = 50.0;
const LANE_WIDTH_PIXELS: f64 = 30.0;
/// A wide pavement is not labelled before the lanes beside it.
const USUAL_WIDTH: f64 = 3.5;
const SIGNAL_PIXELS_PER_METRE: f64 = 7.0;
/// A road gets its name as well once it spans this many times as much.
const ROOM_FOR_NAME: f64 = 4.0;

/// The kinds are in order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum LabelKind {
    Junction,
    Signal,
    Road,
    Lane,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Label {
    pub id: String,
    pub kind: LabelKind,
    pub text: String,
    pub position: [f64; 3],
    /// The size is in pixels.
    pub size: [f64; 2],
}

struct Entry {
    item: Item,
    kind: LabelKind,
    /// The item is labelled where a pixel is at most this many metres.
    coarsest: f64,
    /// The best place comes first.
    places: Vec<DVec3>,
}

pub struct Labels(Vec<Entry>);

/// Gives stations from the middle of a range outward, but clear of the dot that marks the middle of a selected lane.
fn stations([start, end]: [f64; 2], spacing: f64) -> impl Iterator<Item = f64> {
    let each_way = ((end - start) / spacing / 2.0).floor().max(1.0);
    let step = (end - start) / (2.0 * each_way + 1.0);
    let steps = (1..=each_way as usize).flat_map(|steps| [steps as f64, -(steps as f64)]);
    [0.0].into_iter().chain(steps).map(move |steps| start.midpoint(end) + (steps + 0.3) * step)
}

fn text(network: &Network, item: Item, has_room: bool) -> String {
    let text = match item {
        // Generated names such as "Road 10" only repeat the id.
        Item::Road(road) if has_room && !network[road].name.ends_with(&network[road].id) => {
            format!("{} {}", network[road].id, network[road].name)
        }
        Item::Road(road) => network[road].id.clone(),
        Item::Junction(junction) => format!("J {}", network[junction].id),
        Item::Signal(signal) => format!("S {}", network[signal].name),
        _ => network.item_name(item),
    };
    let text = text.trim();
    text.char_indices().nth(MAX_CHARACTERS).map_or_else(|| text.into(), |(cut, _)| format!("{}…", &text[..cut]))
}

fn size(text: &str) -> DVec2 {
    // Chinese, Japanese and Korean characters are twice as wide.
    let columns: f64 = text.chars().map(|character| if character >= '\u{2e80}' { 2.0 } else { 1.0 }).sum();
    DVec2::new((columns * CHARACTER_WIDTH + PADDING).ceil(), HEIGHT)
}

impl Labels {
    pub fn new(map: &Queries) -> Self {
        let network = &map.network;
        let spacing = SPACING.max(network.lanes.iter().map(Lane::length).sum::<f64>() / MAX_PLACES);
        let mut entries = Vec::new();
        let mut junctions: Vec<Option<Bounds>> = vec![None; network.junctions.len()];
        for id in network.lane_ids() {
            let lane = &network[id];
            let places: Vec<_> = stations(lane.range, spacing).map(|s| network.centre(id, s)).collect();
            if let Some(bounds) = lane.junction.map(|junction| &mut junctions[junction.index()]) {
                *bounds = Bounds::around(places.iter().copied()).into_iter().chain(*bounds).reduce(Bounds::union);
            }
            let [right, left] = network.edges(id, lane.middle());
            let coarsest =
                (lane.length() / LANE_LENGTH_PIXELS).min(right.distance(left).min(USUAL_WIDTH) / LANE_WIDTH_PIXELS);
            // Where there are no roads, lanes take their place.
            let coarsest = if lane.road.is_some() { coarsest } else { coarsest * 4.0 };
            entries.push(Entry { item: Item::Lane(id), kind: LabelKind::Lane, coarsest, places });
        }
        entries.extend(network.road_ids().map(|id| {
            let road = &network[id];
            let is_connecting = network.junction_of_road(id).is_some();
            let coarsest = road.length / if is_connecting { CONNECTING_ROAD_PIXELS } else { ROAD_PIXELS };
            let stations = stations([0.0, road.length], spacing.max(road.length / 1000.0));
            let places = stations.map(|s| road.reference_line.point(Station::At(s), 0.0)).collect();
            Entry { item: Item::Road(id), kind: LabelKind::Road, coarsest, places }
        }));
        entries.extend(network.junction_ids().zip(junctions).filter_map(|(id, bounds)| {
            let (coarsest, places) = (bounds?.min.distance(bounds?.max) / JUNCTION_PIXELS, vec![bounds?.centre()]);
            Some(Entry { item: Item::Junction(id), kind: LabelKind::Junction, coarsest, places })
        }));
        entries.extend(network.signal_ids().map(|id| {
            let (coarsest, places) = (SIGNAL_PIXELS_PER_METRE.recip(), vec![network[id].position]);
            Entry { item: Item::Signal(id), kind: LabelKind::Signal, coarsest, places }
        }));
        entries.order_by(|a, b| a.kind.cmp(&b.kind).then(b.coarsest.total_cmp(&a.coarsest)));
        Self(entries)
    }

    /// Gives the labels of some kinds that fit into a view, at most one for each item that is shown.
    pub fn place(&self, map: &Queries, camera: &Camera, kinds: &[LabelKind]) -> Vec<Label> {
        let projector = Projector::new(camera);
        // Each label has its middle and its size here, in pixels.
        let mut taken: Vec<[DVec2; 2]> = Vec::new();
        let labels = self.0.iter().filter(|entry| kinds.contains(&entry.kind)).filter_map(|entry| {
            let mut in_view =
                entry.places.iter().filter_map(|place| projector.project(*place, entry.coarsest)).peekable();
            let zoom = in_view.peek().filter(|_| is_shown(map, entry.item))?.zoom;
            let text = text(&map.network, entry.item, zoom >= ROOM_FOR_NAME);
            let size = size(&text);
            let is_free = |pixel: DVec2| {
                taken.iter().all(|[other, its_size]| (pixel - other).abs().cmpge(size.midpoint(*its_size) + GAP).any())
            };
            let ScreenPlace { place, pixel, .. } = in_view.find(|seen| is_free(seen.pixel))?;
            taken.push([pixel, size]);
            let id = map.network.item_name(entry.item);
            Some(Label { id, kind: entry.kind, text, position: place.into(), size: size.into() })
        });
        labels.take(MAX_LABELS).collect()
    }
}

struct ScreenPlace {
    place: DVec3,
    pixel: DVec2,
    /// The item is this many times larger than it needs to be for a label.
    zoom: f64,
}

/// A camera, with what is the same for every label worked out once.
struct Projector<'a> {
    camera: &'a Camera,
    eye: DVec3,
    right: DVec3,
    /// This is the depth at which a pixel is a metre.
    focal_length: f64,
}

impl<'a> Projector<'a> {
    fn new(camera: &'a Camera) -> Self {
        let focal_length = camera.distance / camera.metres_per_pixel();
        Self { camera, eye: camera.eye(), right: camera.axes()[0], focal_length }
    }

    /// Gives nothing where a place is out of view, or a pixel there is over `coarsest` metres.
    fn project(&self, place: DVec3, coarsest: f64) -> Option<ScreenPlace> {
        // Most of a large map is ruled out by this alone.
        if place.distance_squared(self.eye) > (2.0 * coarsest * self.focal_length).powi(2) {
            return None;
        }
        let pixel = self.camera.pixel(place).filter(|at| at.clamp(DVec2::ZERO, self.camera.viewport) == *at)?;
        let zoom = self.camera.pixel(place + self.right * coarsest)?.distance(pixel);
        (zoom >= 1.0).then_some(ScreenPlace { place, pixel, zoom })
    }
}
