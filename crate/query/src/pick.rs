use roadlens_geometry::{SharedSort, polyline};
use roadlens_mesh::markings_at;
use roadlens_network::{Hit, Item, LaneKind, Look, ObjectId};
use roadlens_scene::{Layer, Ray};

use crate::{Inspection, Queries};

/// Things this close in height, where a ray meets them, share a surface.
const SAME_SURFACE: f64 = 0.3;
/// A ray through the face of a kerb meets neither lane, but passes this close to one.
const KERB_FACE: f64 = 0.1;
/// Each step brings a point on a ray nearer to a junction's floor.
const FLOOR_STEPS: usize = 8;

impl Queries {
    /// Sorts the best hit first: by surface, from the one with the least `remoteness`; then the lane that is drawn;
    /// then the one whose centre is nearest. Each lane comes once, with whether it is on the first surface.
    pub(crate) fn rank(&self, mut hits: Vec<Hit>, remoteness: impl Fn(&Hit) -> f64) -> Vec<(Hit, bool)> {
        let least = hits.iter().map(&remoteness).fold(f64::MAX, f64::min);
        let surface = |hit: &Hit| ((remoteness(hit) - least) / SAME_SURFACE) as u64;
        hits.order_by_key(|hit| {
            (
                surface(hit),
                !self.network[hit.lane].is_temporary(),
                self.network[hit.lane].kind,
                ((hit.across - 0.5).abs() * 1e9) as u32,
                hit.lane,
            )
        });
        let is_first = |(index, hit): &(usize, &Hit)| hits[..*index].iter().all(|better| better.lane != hit.lane);
        hits.iter().enumerate().filter(is_first).map(|(_, hit)| (*hit, surface(hit) == 0)).collect()
    }

    /// Tells what a ray meets first, of all that is shown. On one surface, paint comes before lanes, and lanes before
    /// areas.
    pub fn pick(&self, ray: Ray) -> Option<Inspection> {
        let (network, steepness) = (&self.network, ray.direction.z.abs().max(0.1));
        let cast = |margin| {
            let mut hits = self.network.lane_index().cast(network, ray.origin, ray.direction, margin);
            hits.retain(|hit| self.shows_lane(hit.lane));
            hits
        };
        let hits = [0.0, KERB_FACE].into_iter().map(cast).find(|hits| !hits.is_empty()).unwrap_or_default();
        let mut hits = self.rank(hits, |hit| hit.distance * steepness);
        hits.order_by_key(|(hit, is_on_first)| !(*is_on_first && network[hit.lane].kind == LaneKind::Crosswalk));
        let objects =
            self.objects().cast(network, ray).into_iter().filter(|hit| self.shows(Item::Object(hit.object), hit.layer));
        let objects = objects.map(|hit| {
            let handicap = if matches!(network[hit.object].look, Look::Surface(_)) { 5.0 } else { -1.0 };
            (hit.object, hit.distance + handicap * SAME_SURFACE / steepness)
        });
        let in_front = objects.filter(|(_, distance)| hits.first().is_none_or(|(hit, _)| *distance < hit.distance));
        if let Some((object, _)) = in_front.min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Some(self.inspect_item(self.meaning(object)));
        }
        let Some(((best, _), rest)) = hits.split_first() else { return self.pick_paving(ray) };
        if let Some(marking) =
            markings_at(network, *best).map(Item::Marking).find(|item| self.shows(*item, Layer::Markings))
        {
            return Some(self.inspect_item_at(marking, ray.origin + ray.direction * best.distance));
        }
        let others = rest.iter().filter(|(_, is_on_first)| *is_on_first).map(|(hit, _)| hit.lane);
        Some(self.inspect_lane(network.directed_lane(best.lane), best.s, best.across, others.collect()))
    }

    /// Picks what a junction's boundary encloses, where it has no lane.
    fn pick_paving(&self, Ray { origin, direction, .. }: Ray) -> Option<Inspection> {
        let network = &self.network;
        let bounded = network.bounded_junctions().filter(|id| self.shows(Item::Junction(*id), Layer::Junctions));
        let hits = bounded.filter_map(|id| {
            let (ring, floor) = (&network[id].outlines[0], &network[id].floor);
            let at_height = |z: f64| origin + direction * ((z - origin.z) / direction.z);
            let level = at_height(ring.iter().map(|point| point.z).sum::<f64>() / ring.len() as f64);
            let point = floor
                .iter()
                .cycle()
                .take(FLOOR_STEPS)
                .fold(level, |point, floor| at_height(floor.height(point.truncate())));
            ((point - origin).dot(direction) > 0.0 && polyline::encloses(ring, point.truncate())).then_some((id, point))
        });
        let (id, point) = hits.min_by(|a, b| a.1.distance(origin).total_cmp(&b.1.distance(origin)))?;
        Some(self.inspect_item_at(Item::Junction(id), point))
    }

    /// Gives the signal that is written as the same element as a map object, or else the map object.
    fn meaning(&self, object: ObjectId) -> Item {
        let (network, item) = (&self.network, Item::Object(object));
        network
            .signals_of(item)
            .find(|signal| network[*signal].details.span == network[object].details.span)
            .map_or(item, Item::Signal)
    }
}
