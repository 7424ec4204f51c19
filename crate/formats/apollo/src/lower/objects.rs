//! Converts crosswalks, parking spaces, speed bumps and other areas into map objects.

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{Crosswalk, Fill, Item, LaneKind, Look, MapObject, ObjectKind, Paint, Part, Stroke};

use super::{Lowered, details};
use crate::{
    model::{Kind, Role},
    rules,
};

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

/// Names one of several objects that an element gives.
pub fn numbered(id: &str, index: usize) -> String {
    if index == 0 { id.to_owned() } else { format!("{id}~{}", index + 1) }
}

fn painted(width: f64, paint: Paint, pattern: Option<[f64; 2]>) -> Look {
    Look::Paint(vec![Stroke { pattern, ..Stroke::solid(width, paint) }])
}

fn is_object(kind: Kind) -> bool {
    !kind.stops_traffic() && !matches!(kind, Kind::Lane | Kind::Junction | Kind::Rsu | Kind::Road | Kind::Overlap)
}

impl Lowered<'_> {
    /// Paves roads between their edges, since their lanes often have gaps between them. On a slope, such a surface
    /// would cut through the lanes.
    pub(super) fn add_carriageways(&mut self) {
        for (_, road) in self.elements(|kind| kind == Kind::Road) {
            let is_plain = self.is_flat && road.targets(Role::Junction).next().is_none();
            let pairs = road.curves.chunks_exact(2).filter(|_| is_plain && road.targets(Role::Member).count() > 1);
            let has_area = |pair: &&[Vec<DVec3>]| pair.iter().all(|edge| (2..MAX_FILLED.0).contains(&edge.len()));
            for (at, pair) in pairs.filter(has_area).enumerate() {
                let mut back = pair[1].clone();
                if polyline::run_alike(&pair[0], &back) {
                    back.reverse();
                }
                let ring = [&pair[0], &back, &pair[0][..1]].concat().into_iter().map(|point| point.with_z(0.0));
                self.network.add_object(MapObject {
                    kind: ObjectKind::Other("carriageway"),
                    id: numbered(&road.id, at),
                    type_name: "carriageway".into(),
                    lines: vec![ring.collect()],
                    look: Look::Surface(LaneKind::Driving),
                    road: None,
                    details: details(road),
                });
            }
        }
    }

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
            let mut filled = |fill, border: Option<Stroke>| {
                let middle = outline.iter().sum::<DVec3>() / outline.len() as f64;
                let points = std::mem::replace(&mut lines, vec![vec![middle]]).swap_remove(0);
                let border = border.map(|stroke| Part::Line { points, stroke });
                Look::Object([Part::Area { ring: outline.clone(), fill }].into_iter().chain(border).collect())
            };
            let look = match element.kind {
                Kind::Crosswalk if is_fillable => filled(Fill::Zebra, None),
                Kind::ClearArea if is_fillable => filled(Fill::Hatched(Paint::Yellow), None),
                Kind::ParkingSpace if is_fillable => {
                    filled(Fill::Solid(Paint::Faint), Some(Stroke::solid(OUTLINE_WIDTH, Paint::White)))
                }
                Kind::Crosswalk | Kind::ClearArea | Kind::ParkingSpace => painted(OUTLINE_WIDTH, Paint::White, None),
                Kind::StopLine => painted(Stroke::STOP_LINE_WIDTH, Paint::White, None),
                Kind::SpeedBump => painted(BUMP_WIDTH, Paint::Yellow, Some([0.5, 0.25])),
                Kind::BarrierGate => painted(OUTLINE_WIDTH, Paint::Red, None),
                _ => Look::Unseen,
            };
            let name = element.kind.name();
            let mut details = details(element);
            let overlapping = self.overlapping[index].iter();
            details.members.extend(overlapping.map(|(lane, _)| ("Overlaps".into(), Item::Lane(*lane))));
            let object = self.network.add_object(MapObject {
                kind: match element.kind {
                    Kind::StopLine => ObjectKind::StopLine,
                    Kind::SpeedBump | Kind::BarrierGate => ObjectKind::Obstacle(name),
                    _ => ObjectKind::Other(name),
                },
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
