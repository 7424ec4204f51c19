//! The items and places that an author names.

use glam::{DVec2, DVec3};
use roadlens_network::{DirectedLane, Item, NameError};
use roadlens_scene::{FeatureId, Tile};
use serde::Serialize;

use crate::Queries;

/// No position in a map is further from its origin, in metres.
const MAX_COORDINATE: f64 = 2e9;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NamedPlace {
    pub position: [f64; 3],
    /// A place on a lane has the lane's two edges beside it.
    pub edges: Option<[[f64; 3]; 2]>,
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Queries {
    /// Reads `LANE at S offset T` as a lane, its s, and the fraction of the way across it.
    pub(crate) fn place_on_lane(&self, text: &str) -> Option<(DirectedLane, f64, f64)> {
        let (name, place) = text.rsplit_once(" at ")?;
        let (s, offset) = place.split_once(" offset ").unwrap_or((place, "0"));
        let directed_lane = self.network.find_directed_lane(name)?;
        let [start, end] = self.network[directed_lane.lane].range;
        let s = number(s)?.max(start).min(end);
        let [right, left] = self.network.edge_ts(directed_lane.lane, s);
        let across = Some(0.5 + number(offset)? / (left - right)).filter(|across| across.is_finite()).unwrap_or(0.5);
        Some((directed_lane, s, across.clamp(0.0, 1.0)))
    }

    /// Reads `x,y` or `x,y,z`. The first lies on the topmost lane there, or else on the ground.
    fn at_coordinates(&self, text: &str) -> Option<NamedPlace> {
        let mut numbers = text.split(',').map(|part| number(part).filter(|it| it.abs() <= MAX_COORDINATE));
        let (point, height) =
            (DVec2::new(numbers.next()??, numbers.next()??), numbers.next().map_or(Some(None), |z| z.map(Some))?);
        let hit = self.hits_at(point, height).next();
        let on_lane = hit.as_ref().map(|hit| self.network.measure(hit.lane, hit.s, hit.across).position.z);
        let z = height.or(on_lane).or_else(|| Some(self.extent()?.base_height)).unwrap_or_default();
        let edges = hit.map(|hit| self.network.edges(hit.lane, hit.s).map(Into::into));
        numbers.next().is_none().then_some(NamedPlace { position: point.extend(z).into(), edges })
    }

    /// Finds a place that is given as an item's name, a place along a lane, or coordinates.
    pub fn place(&self, text: &str) -> Result<NamedPlace, NameError> {
        let network = &self.network;
        let on_lane = |lane, s, across| NamedPlace {
            position: network.measure(lane, s, across).position.into(),
            edges: Some(network.edges(lane, s).map(DVec3::into)),
        };
        match network.find_item(text) {
            Some(Item::Lane(lane)) => Ok(on_lane(lane, network[lane].middle(), 0.5)),
            Some(item) => Ok(NamedPlace { position: network.position(item).into(), edges: None }),
            None => (self.place_on_lane(text).map(|(lane, s, across)| on_lane(lane.lane, s, across)))
                .or_else(|| self.at_coordinates(text))
                .ok_or_else(|| NameError::NoItem(text.into())),
        }
    }

    /// Reads names with commas between them. A name may hold a comma itself, so the whole text is tried first.
    pub fn listed_items(&self, names: &str) -> Result<Vec<Item>, NameError> {
        match self.network.find_item(names) {
            Some(item) => Ok(vec![item]),
            None => names.split(',').map(|name| self.network.require_item(name.trim())).collect(),
        }
    }

    /// Gives what to draw to highlight an item alone.
    pub fn lone_highlight(&self, item: Item) -> (FeatureId, Tile) {
        roadlens_mesh::lone_highlight_tile(&self.network, item)
    }
}
