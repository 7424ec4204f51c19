use std::f64::consts::{PI, TAU};

use roadlens_network::{Course, End, Hit};
use roadlens_scene::Ray;
use serde::Serialize;

use crate::Map;

/// Lanes this close in height, where a ray meets them, share a surface.
const SAME_SURFACE: f64 = 0.3;
/// A ray through the face of a kerb meets neither lane, but passes this close to one.
const KERB_FACE: f64 = 0.1;

/// The exact facts of one point of one lane. Angles and curvatures go by rising s.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    pub id: String,
    pub road: String,
    pub road_name: String,
    pub junction: Option<String>,
    pub section: String,
    pub lane: String,
    pub lane_type: String,
    pub runs_with_s: bool,
    pub is_two_way: bool,
    /// Where the lane is written in the file.
    pub line: u32,
    pub s: f64,
    pub t: f64,
    pub position: [f64; 3],
    pub width: f64,
    pub slope: f64,
    pub banking: f64,
    pub speed_limit: Option<f64>,
    pub reference_line: Bearing,
    pub lane_centre: Bearing,
    pub predecessors: Vec<String>,
    pub successors: Vec<String>,
    /// Other lanes on the same spot, as in a junction.
    pub overlapping: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Bearing {
    pub heading: f64,
    pub curvature: f64,
}

/// The same direction, above -π and up to π.
pub(crate) fn principal(angle: f64) -> f64 {
    if angle > -PI && angle <= PI { angle } else { PI - (PI - angle).rem_euclid(TAU) }
}

impl Map {
    /// What a ray meets first. Of lanes that overlap there, the one that is drawn and whose centre is nearest.
    pub fn pick(&self, ray: Ray) -> Option<Inspection> {
        let cast = |margin| self.index().cast(&self.network, ray.origin, ray.direction, margin);
        let mut hits = [0.0, KERB_FACE].into_iter().map(cast).find(|hits| !hits.is_empty())?;
        let first = hits[0].distance;
        hits.retain(|hit| (hit.distance - first) * ray.direction.z.abs().max(0.1) <= SAME_SURFACE);
        let order = |hit: &Hit| (self.network[hit.lane].kind, ((hit.across - 0.5).abs() * 1e9) as u32, hit.lane);
        hits.sort_by_key(order);
        let best = hits[0];
        let mut others: Vec<_> = hits.iter().map(|hit| hit.lane).filter(|lane| *lane != best.lane).collect();
        others.sort();
        others.dedup();
        let overlapping = others.into_iter().map(|lane| self.network[lane].name.clone()).collect();
        Some(Inspection { overlapping, ..self.inspect_at(self.network.course(best.lane), best.s, best.across) })
    }

    /// The middle of the lane with a name.
    pub fn inspect(&self, name: &str) -> Option<Inspection> {
        let course = self.network.find_course(name)?;
        Some(self.inspect_at(course, self.network[course.lane].middle(), 0.5))
    }

    fn inspect_at(&self, course: Course, s: f64, across: f64) -> Inspection {
        let network = &self.network;
        let (lane, measure) = (&network[course.lane], network.measure(course.lane, s, across));
        let road = &network[lane.road];
        let mut labels = lane.name.rsplit('/').map(str::to_owned);
        let name = |course| network.course_name(course);
        Inspection {
            id: name(course),
            road: road.id.clone(),
            road_name: road.name.clone(),
            junction: road.junction.map(|junction| network[junction].id.clone()),
            lane: labels.next().unwrap_or_default(),
            section: labels.next().unwrap_or_default(),
            lane_type: lane.type_name.clone(),
            runs_with_s: course.entry == End::Start,
            is_two_way: lane.is_two_way,
            line: self.source.place(lane.span).line,
            s,
            t: measure.t,
            position: measure.position.into(),
            width: measure.width,
            slope: measure.slope,
            banking: measure.banking,
            speed_limit: lane.speed_limit(s),
            reference_line: Bearing {
                heading: principal(measure.reference.heading),
                curvature: measure.reference.curvature,
            },
            lane_centre: Bearing { heading: principal(measure.centre_heading), curvature: measure.centre_curvature },
            predecessors: network.predecessors(course).map(name).collect(),
            successors: network.successors(course).map(name).collect(),
            overlapping: Vec::new(),
        }
    }
}
