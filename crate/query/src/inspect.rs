use glam::DVec3;
use roadlens_geometry::{SharedSort, principal};
use roadlens_network::{DirectedLane, End, Item, LaneId, Side};
use serde::Serialize;

use crate::{Queries, TrafficRules};

/// The facts of a lane at one point, or of a map object or signal.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    pub id: String,
    pub type_name: String,
    /// The item is written here. The file is named only where the map has several.
    pub file: Option<String>,
    pub line: u32,
    /// The span is in bytes of the source.
    pub span: [u32; 2],
    pub position: [f64; 3],
    /// These are the longitude and the latitude.
    pub geographic: Option<[f64; 2]>,
    pub lane: Option<LaneSpot>,
    /// The links name other items, under labels.
    pub links: Vec<(String, Vec<String>)>,
    pub tags: Vec<(String, String)>,
}

/// Angles and curvatures go by rising s.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LaneSpot {
    pub road: Option<RoadPlace>,
    pub junction: Option<String>,
    pub runs_with_s: bool,
    pub is_two_way: bool,
    pub is_drivable: bool,
    pub s: f64,
    pub t: f64,
    /// The offset counts from halfway between the lane's edges, toward rising t.
    pub offset: f64,
    /// This is the offset from the lane's centre in plan, positive to the left of travel.
    pub from_centre: f64,
    pub width: f64,
    pub slope: f64,
    pub banking: f64,
    pub speed_limit: Option<f64>,
    pub rules: TrafficRules,
    /// Without a reference line, the centre's curvature is estimated from points.
    pub reference_line: Option<Bearing>,
    pub lane_centre: Bearing,
    pub predecessors: Vec<String>,
    pub successors: Vec<String>,
    /// These are other lanes on the same spot, as in a junction.
    pub overlapping: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RoadPlace {
    pub id: String,
    pub name: String,
    pub section: String,
    pub lane: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Bearing {
    pub heading: f64,
    pub curvature: f64,
}

impl Queries {
    /// Gives the item with a name. A lane is taken at its middle, unless `at S` and perhaps `offset T` follow its name.
    pub fn inspect(&self, name: &str) -> Option<Inspection> {
        let network = &self.network;
        let middle = |directed_lane: DirectedLane| {
            self.inspect_lane(directed_lane, network[directed_lane.lane].middle(), 0.5, Vec::new())
        };
        network
            .find_directed_lane(name)
            .map(middle)
            .or_else(|| Some(self.inspect_item(network.find_item(name)?)))
            .or_else(|| {
                self.place_on_lane(name).map(|(lane, s, across)| self.inspect_lane(lane, s, across, Vec::new()))
            })
    }

    pub(crate) fn inspect_item(&self, item: Item) -> Inspection {
        self.inspect_item_at(item, self.network.position(item))
    }

    pub(crate) fn inspect_item_at(&self, item: Item, position: DVec3) -> Inspection {
        let kind = match item {
            Item::Road(_) => "road",
            Item::Junction(_) => "junction",
            _ => "marking",
        };
        let details = self.network.details(item);
        Inspection {
            id: self.network.item_name(item),
            type_name: self.network.type_name(item).unwrap_or(kind).to_owned(),
            file: self.source.file_name(details.span).map(str::to_owned),
            line: self.source.place(details.span).line,
            span: [details.span.start, details.span.end],
            position: position.into(),
            geographic: self.geographic(position.truncate()).map(Into::into),
            lane: None,
            links: self.links(item),
            tags: if self.header.has_facts_in_attributes {
                roadlens_source::attributes(&self.source, details.span)
            } else {
                details.tags.clone()
            },
        }
    }

    /// Lists what an item governs, the signals that it is under or part of, and its other members by role.
    fn links(&self, item: Item) -> Vec<(String, Vec<String>)> {
        let network = &self.network;
        let governed = network.governed_lanes(item).into_iter().map(|lane| ("Governs".into(), Item::Lane(lane)));
        let signals: Vec<_> = network.signals_of(item).filter(|signal| Item::Signal(*signal) != item).collect();
        let label = if matches!(item, Item::Lane(_)) { "Under" } else { "Part of" };
        let rules =
            signals.iter().map(|signal| (format!("{label} {}", network[*signal].type_name), Item::Signal(*signal)));
        let details = network.details(item);
        let is_listed = |member: &Item| match member {
            Item::Signal(signal) => signals.contains(signal),
            // A signal and its head can be one element.
            _ => network.details(*member).span == details.span,
        };
        let members = details.members.iter().filter(|(_, member)| !is_listed(member)).cloned();
        let members = members.chain(self.parts(item).into_iter().map(|(label, part)| (label.into(), part)));
        let mut links: Vec<(String, Vec<String>)> = Vec::new();
        for (label, other) in governed.chain(rules).chain(members) {
            match links.iter_mut().find(|(known, _)| *known == label) {
                Some((_, names)) => names.push(network.item_name(other)),
                None => links.push((label, vec![network.item_name(other)])),
            }
        }
        links
    }

    /// Lists what a road or junction is made of, and what holds a road or marking.
    fn parts(&self, item: Item) -> Vec<(&'static str, Item)> {
        let network = &self.network;
        let lanes = network.lanes_of(item).into_iter();
        match item {
            Item::Road(road) => {
                let junction = network.junction_of_road(road).map(|junction| ("Junction", Item::Junction(junction)));
                junction.into_iter().chain(lanes.map(|lane| ("Lanes", Item::Lane(lane)))).collect()
            }
            Item::Junction(_) => {
                let labelled = |part| (if matches!(part, Item::Road(_)) { "Roads" } else { "Lanes" }, part);
                let mut parts: Vec<_> = lanes.map(|lane| labelled(network.road_or_lane(lane))).collect();
                parts.dedup();
                parts
            }
            Item::Marking(marking) => vec![("Along", Item::Lane(network[marking].lane))],
            _ => Vec::new(),
        }
    }

    pub(crate) fn inspect_lane(
        &self,
        directed_lane: DirectedLane,
        s: f64,
        across: f64,
        mut others: Vec<LaneId>,
    ) -> Inspection {
        let network = &self.network;
        let (lane, measure) = (&network[directed_lane.lane], network.measure(directed_lane.lane, s, across));
        let name = |directed_lane| network.directed_lane_name(directed_lane);
        let road = lane.road.zip(lane.number).map(|(road, number)| RoadPlace {
            id: network[road].id.clone(),
            name: network[road].name.clone(),
            section: number.section.to_string(),
            lane: number.to_string(),
        });
        let [right, left] = network.edge_ts(directed_lane.lane, s);
        others.order();
        let spot = LaneSpot {
            road,
            junction: lane.junction.map(|junction| network[junction].id.clone()),
            runs_with_s: directed_lane.entry == End::Start,
            is_two_way: lane.is_two_way(),
            is_drivable: lane.is_drivable(),
            s: measure.s,
            t: measure.t,
            offset: (across - 0.5) * (left - right),
            from_centre: network.abreast(directed_lane.lane, s, measure.position.truncate()).offset
                * directed_lane.sign(),
            width: measure.width,
            slope: measure.slope,
            banking: measure.banking,
            speed_limit: lane.speed_limit_from(directed_lane.entry, s),
            rules: self.traffic_rules(directed_lane, s),
            reference_line: measure
                .reference
                .map(|pose| Bearing { heading: principal(pose.heading), curvature: pose.curvature }),
            lane_centre: Bearing { heading: principal(measure.centre_heading), curvature: measure.centre_curvature },
            predecessors: network.predecessors(directed_lane).map(name).collect(),
            successors: network.successors(directed_lane).map(name).collect(),
            overlapping: others.into_iter().map(|lane| network[lane].name.clone()).collect(),
        };
        let mut inspection = self.inspect_item_at(Item::Lane(directed_lane.lane), measure.position);
        let reverse = lane.is_two_way().then_some(directed_lane.reversed());
        let beside = [
            ("Change left", network.change(directed_lane, Side::Left)),
            ("Change right", network.change(directed_lane, Side::Right)),
            ("Other way", reverse),
        ];
        inspection
            .links
            .splice(..0, beside.into_iter().filter_map(|(label, other)| Some((label.into(), vec![name(other?)]))));
        inspection.links.extend(self.right_of_way_links(directed_lane));
        Inspection { id: name(directed_lane), lane: Some(spot), ..inspection }
    }
}
