//! Writes lights and signs, the references to them, and their controllers.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use roadlens_geometry::{distinct, sort_by_number};
use roadlens_network::{End, Prop};

use super::{
    Document,
    catalogue::Code,
    postings::{Posting, Source},
    sites::{LanePlace, Site, Sites},
    xml::{Element, user_data},
};
use crate::{Losses, losses::add_distance, source_lanes::SourceLanes};

/// A signal takes effect this far beside its road, and a new one stands there at this height.
const ROADSIDE: f64 = 0.5;
const USUAL_HEIGHT: f64 = 2.2;
/// A signal that governs no lane is given to a junction within this many metres.
const JUNCTION_REACH: f64 = 60.0;

#[derive(Default)]
pub struct Signals {
    /// Each road has its signals, and its references to others.
    pub by_road: BTreeMap<usize, [Vec<Element>; 2]>,
    /// Each connecting road has the s at which signals take effect on it.
    pub junction_stops: BTreeMap<usize, Vec<f64>>,
    pub controllers: Vec<Element>,
    /// Each junction has the ids of its controllers.
    pub by_junction: BTreeMap<usize, Vec<usize>>,
}

fn validity(lane_id: isize) -> Element {
    Element::new("validity").with("fromLane", lane_id).with("toLane", lane_id)
}

/// A head keeps its own place, which is seldom where it takes effect.
fn with_head(signal: Element, head: &Prop) -> Element {
    let (DVec3 { x, y, z }, heading) = (head.position, (head.rotation * DVec3::NEG_X).truncate().to_angle());
    let position = Element::new("positionInertial").number("x", x).number("y", y).number("z", z).number("hdg", heading);
    signal.number("height", head.size.z).number("width", head.size.y).child(position)
}

impl Document<'_> {
    /// Starts a signal or a reference for some lanes at one place.
    fn in_effect(&self, name: &'static str, id: usize, places: &[LanePlace]) -> Element {
        let (LanePlace { road, s, is_forward, .. }, shape) = (places[0], &self.shapes[places[0].road]);
        let row = shape.frames.all.partition_point(|frame| frame.s < s).min(shape.frames.all.len() - 1);
        let (edge, sign) = if is_forward == self.layout.keeps_left { (shape.spans.len(), 1.0) } else { (0, -1.0) };
        let t = shape.frames.all[row].aside(shape.surface.borders[edge][row]) + sign * ROADSIDE;
        let lanes = distinct(places.iter().map(|place| self.layout.roads[road].lane_id(place.lane)));
        let element = Element::new(name).exact("s", s).number("t", t).with("id", id);
        element.with("orientation", if is_forward { "+" } else { "-" }).children(lanes.into_iter().map(validity))
    }

    /// Gives the site of a head that governs nothing. Its validity says so, but RoadRunner writes that for signals
    /// that do govern their road, so one that would bind goes to a connecting road, or else loses its type.
    fn idle_site(&self, sites: &Sites, head: &Prop, code: &mut Code) -> Option<Site> {
        let in_junction = sites.in_junction(head.position, JUNCTION_REACH).filter(|_| code.binds_vehicles());
        if code.binds_vehicles() && in_junction.is_none() {
            *code = Code::Untyped;
        }
        in_junction.or_else(|| sites.nearest(head.position))
    }

    fn junction_ahead(&self, place: &LanePlace) -> Option<usize> {
        let road = &self.layout.roads[place.road];
        road.junction
            .or_else(|| self.layout.junction_beyond(road, if place.is_forward { End::End } else { End::Start }))
    }

    /// Adds the rules whose place is not that of the element which some lanes share.
    fn add_moved_rules(&self, places: &[LanePlace], losses: &mut Losses) {
        let frame = self.shapes[places[0].road].frames.at(places[0].s);
        for LanePlace { rule, point, .. } in places {
            let distance = frame.ahead(*point).abs();
            if distance > self.layout.graph.lanes.tolerance {
                add_distance(&mut losses.moved_rules, *rule, distance);
            }
        }
    }

    pub fn signals(&self, postings: BTreeMap<Source, Posting>, sites: &Sites, losses: &mut Losses) -> Signals {
        let (&SourceLanes { network, tolerance, .. }, mut signals) = (self.layout.graph.lanes, Signals::default());
        let mut controllers = BTreeMap::<_, (Vec<usize>, BTreeSet<usize>)>::new();
        for (id, (source, Posting { mut code, mut places, controller })) in (1..).zip(postings) {
            let (name, object) = match source {
                Source::Head(object) => (&network[object].id, Some(object)),
                Source::Rule(signal) => (&network[signal].name, None),
            };
            let head = object.and_then(|object| network[object].head());
            sort_by_number(&mut places, |place| place.s);
            places.sort_by_key(|place| (place.road, place.is_forward));
            let mut abreast =
                places.chunk_by(|a, b| (a.road, a.is_forward) == (b.road, b.is_forward) && b.s - a.s < tolerance);
            abreast.clone().for_each(|places| self.add_moved_rules(places, losses));
            for first in abreast.clone().map(|it| it[0]).filter(|it| self.layout.roads[it.road].junction.is_some()) {
                signals.junction_stops.entry(first.road).or_default().push(first.s);
            }
            let (road, signal) = if let Some(first) = abreast.next() {
                let height =
                    head.map_or(USUAL_HEIGHT, |head| head.position.z - self.shapes[first[0].road].point(first[0].s).z);
                (first[0].road, self.in_effect("signal", id, first).number("zOffset", height))
            } else {
                let shown = code.clone();
                let Some(Site { road, s, t, z_offset }) = head.and_then(|head| self.idle_site(sites, head, &mut code))
                else {
                    continue;
                };
                losses.untyped_heads.extend(object.filter(|_| code != shown));
                let signal =
                    Element::new("signal").exact("s", s).number("t", t).with("id", id).with("orientation", "+");
                (road, signal.number("zOffset", z_offset).child(validity(0)))
            };
            losses.raised_heads.extend(object.filter(|object| network[*object].is_raised()));
            let signal = head.into_iter().fold(code.add_to(signal.with("name", "")), with_head);
            signals.by_road.entry(road).or_default()[0].push(signal.child(user_data("source_signal", name)));
            for more in abreast {
                signals.by_road.entry(more[0].road).or_default()[1].push(self.in_effect("signalReference", id, more));
            }
            if let Some(controller) = controller.filter(|_| code.is_light()) {
                let (lights, junctions) = controllers.entry(controller).or_default();
                lights.push(id);
                junctions.extend(places.iter().filter_map(|place| self.junction_ahead(place)));
            }
        }
        for (id, (lights, junctions)) in (1..).zip(controllers.into_values()) {
            let controls =
                lights.into_iter().map(|light| Element::new("control").with("signalId", light).with("type", ""));
            signals.controllers.push(Element::new("controller").with("id", id).with("name", "").children(controls));
            junctions
                .into_iter()
                .take(1)
                .for_each(|junction| signals.by_junction.entry(junction).or_default().push(id));
        }
        signals
    }
}
