//! Converts crosswalks, parking spaces, speed bumps and other areas into map objects.

use glam::DVec3;
use roadlens_network::{Crosswalk, Fill, Item, Look, MapObject, ObjectKind, Paint, Part, Stroke};

use super::{Lowered, details};
use crate::{model::Kind, rules};

pub const STOP_LINE_WIDTH: f64 = 0.4;
const BUMP_WIDTH: f64 = 0.5;
const OUTLINE_WIDTH: f64 = 0.12;
/// A larger area is only outlined, since its stripes would have no bound.
const MAX_FILLED: (usize, f64) = (5000, 1000.0);

/// Gives a polygon's corners, without the first one again.
pub fn ring(polygon: &[DVec3]) -> &[DVec3] {
    match polygon {
        [first, .., last] if first == last => &polygon[..polygon.len() - 1],
        _ => polygon,
    }
}

fn painted(width: f64, paint: Paint, pattern: Option<[f64; 2]>) -> Look {
    Look::Paint(vec![Stroke { pattern, ..Stroke::solid(width, paint) }])
}

fn is_object(kind: Kind) -> bool {
    !kind.stops_traffic() && !matches!(kind, Kind::Lane | Kind::Junction | Kind::Rsu | Kind::Road | Kind::Overlap)
}

impl Lowered<'_> {
    pub(super) fn add_objects(&mut self, road_height: &dyn Fn(DVec3) -> f64) {
        for (index, element) in self.elements(is_object) {
            let outline = self.on_roads(ring(&element.polygon), road_height);
            let closed = (outline.len() > 2).then(|| [&outline[..], &outline[..1]].concat());
            let curves = element.curves.iter().filter(|it| it.len() > 1).map(|it| self.on_roads(it, road_height));
            let mut lines: Vec<_> = closed.into_iter().chain(curves).collect();
            if lines.is_empty() {
                // The dialect has objects of other types with no shape, such as RoadRunner's props.
                if element.kind != Kind::Area {
                    let message = format!("{} has no polygon or line, and is left out", element.title());
                    self.findings.error(element.span, rules::MISSING, message);
                }
                continue;
            }
            let is_fillable = (3..=MAX_FILLED.0).contains(&outline.len())
                && outline.iter().all(|point| point.distance(outline[0]) <= MAX_FILLED.1);
            let mut filled = |fill| {
                lines = vec![vec![outline.iter().sum::<DVec3>() / outline.len() as f64]];
                Look::Object(vec![Part::Area { ring: outline.clone(), fill }])
            };
            let look = match element.kind {
                Kind::Crosswalk if is_fillable => filled(Fill::Zebra),
                Kind::ClearArea if is_fillable => filled(Fill::Hatched(Paint::Yellow)),
                Kind::Crosswalk | Kind::ClearArea | Kind::ParkingSpace => painted(OUTLINE_WIDTH, Paint::White, None),
                Kind::StopLine => painted(STOP_LINE_WIDTH, Paint::White, None),
                Kind::SpeedBump => painted(BUMP_WIDTH, Paint::Yellow, Some([0.5, 0.25])),
                Kind::BarrierGate => painted(OUTLINE_WIDTH, Paint::Red, None),
                _ => Look::Unseen,
            };
            let name = element.kind.name();
            let mut details = details(element);
            let overlapping = self.overlapping[index].iter();
            details.members.extend(overlapping.map(|(lane, _)| ("Overlaps".into(), Item::Lane(*lane))));
            let object = self.network.add_object(MapObject {
                kind: if element.kind == Kind::StopLine { ObjectKind::StopLine } else { ObjectKind::Other(name) },
                id: element.id.clone(),
                type_name: Some(element.type_name.as_str()).filter(|it| !it.is_empty()).unwrap_or(name).to_owned(),
                lines,
                look,
                road: None,
                details,
            });
            self.items[index] = Some(Item::Object(object));
            if element.kind == Kind::Crosswalk && is_fillable {
                self.network.controls.crosswalks.push(Crosswalk { outline, object });
            }
        }
    }
}
