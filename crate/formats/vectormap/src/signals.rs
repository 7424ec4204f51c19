//! Reads lights, signs and poles, and finds the lanes that they stop.

use std::collections::HashMap;

use glam::{DQuat, DVec2, DVec3};
use roadlens_geometry::{SharedSort, polyline};
use roadlens_network::{
    Control, ControlKind, ControlledLane, End, Face, Head, Item, LaneId, LaneIndex, Look, MapObject, Mount, Network,
    ObjectKind, Paint, Part, Participant, Participants, Prop, Signal, SignalKind,
};
use roadlens_source::Row;

use crate::tables::{Tables, details, id};

/// This is the `Type` of a stop sign in roadsign.csv.
const STOP_SIGN: i64 = 1;
const LAMP_SIZE: f64 = 0.35;
const SIGN_SIZE: f64 = 0.7;
/// The lamps of one head are within this distance of one another.
const WIDEST_HEAD: f64 = 2.5;
const POLE_LENGTHS: std::ops::Range<f64> = 0.1..50.0;
const POLE_THICKNESSES: std::ops::Range<f64> = 0.01..3.0;
/// Lanes are looked for under a stop line in steps of this length, and this far above and below.
const PROBE: f64 = 1.0;
const LONGEST_STOP_LINE: f64 = 100.0;
/// This is the cosine of the widest angle between lanes that one line stops.
const SAME_WAY: f64 = 0.7;

/// A row of signaldata.csv or of roadsign.csv, with its vector.
struct Member<'a> {
    row: Row<'a>,
    position: DVec3,
    /// The heading is the direction in which it faces.
    heading: f64,
}

/// A sign, or the lamps that make up one light.
struct SignalRows<'a> {
    members: Vec<Member<'a>>,
    is_light: bool,
}

fn member<'a>(tables: &'a Tables, row: Row<'a>) -> Option<Member<'a>> {
    let vector = tables.follow(row, "VID", "vector")?;
    // Hang is in degrees, clockwise from north.
    let heading = (90.0 - vector.number("Hang").unwrap_or(0.0)).to_radians();
    Some(Member { row, position: tables.point(vector, "PID")?, heading })
}

fn is_for_pedestrians(lamp: Row) -> bool {
    matches!(id(lamp, "Type"), Some(4 | 5))
}

/// The file lists lamps. Those that share a pole and a lane, and stand side by side, are one light.
fn lights<'a>(tables: &'a Tables) -> Vec<SignalRows<'a>> {
    let (mut lights, mut latest) = (Vec::<SignalRows>::new(), HashMap::<_, usize>::new());
    for lamp in tables.rows("signaldata").filter_map(|row| member(tables, row)) {
        let key = (id(lamp.row, "PLID"), id(lamp.row, "LinkID"), is_for_pedestrians(lamp.row));
        let fits = |index: &&usize| {
            let others = &lights[**index].members;
            others[0].position.distance(lamp.position) < WIDEST_HEAD
                && others.iter().all(|other| id(other.row, "Type") != id(lamp.row, "Type"))
        };
        match latest.get(&key).filter(fits) {
            Some(&index) => lights[index].members.push(lamp),
            None => {
                latest.insert(key, lights.len());
                lights.push(SignalRows { members: vec![lamp], is_light: true });
            }
        }
    }
    lights
}

impl SignalRows<'_> {
    fn first(&self) -> Row<'_> {
        self.members[0].row
    }

    fn centre(&self) -> DVec3 {
        self.members.iter().map(|member| member.position).sum::<DVec3>() / self.members.len() as f64
    }

    fn control_kind(&self) -> Option<ControlKind> {
        if self.is_light {
            Some(ControlKind::Light)
        } else {
            (id(self.first(), "Type") == Some(STOP_SIGN)).then_some(ControlKind::Stop)
        }
    }

    fn parts(&self, road_height: f64) -> Vec<Part> {
        let (head, size) = match self.control_kind() {
            Some(ControlKind::Light) => {
                let lamps: &[_] = if is_for_pedestrians(self.first()) {
                    &[Paint::Red, Paint::Green]
                } else {
                    &[Paint::Red, Paint::Yellow, Paint::Green]
                };
                let span = self.members[self.members.len() - 1].position - self.members[0].position;
                let is_upright = span.z.abs() >= span.truncate().length();
                let [along, across] = [lamps.len() as f64 * LAMP_SIZE, LAMP_SIZE];
                (Head::Light(lamps), if is_upright { [across, along] } else { [along, across] })
            }
            Some(_) => (Head::Sign(Face::Stop { is_chinese: false }), [SIGN_SIZE; 2]),
            None => (Head::Sign(Face::Board), [SIGN_SIZE; 2]),
        };
        let (position, rotation) =
            (self.centre() - DVec3::Z * size[1] / 2.0, DQuat::from_rotation_z(self.members[0].heading));
        Mount { position, clearance: position.z - road_height, rotation, size: size.map(Some), depth: None }.head(&head)
    }
}

fn add_poles(network: &mut Network, tables: &Tables) {
    for row in tables.rows("pole") {
        let Some(foot) = member(tables, row).map(|member| member.position) else { continue };
        let length = row.number("Length").filter(|length| POLE_LENGTHS.contains(length)).unwrap_or(5.0);
        let thickness = row.number("Dim").filter(|thickness| POLE_THICKNESSES.contains(thickness)).unwrap_or(0.15);
        network.add_object(MapObject {
            kind: ObjectKind::Other("pole"),
            id: id(row, "PLID").unwrap_or_default().to_string(),
            type_name: "pole".into(),
            lines: vec![vec![foot]],
            look: Look::Object(vec![Part::Prop(Prop::pole(foot, length, thickness))]),
            road: None,
            details: details(row),
        });
    }
}

/// Finds the places on lanes that rows name.
struct LaneLocator<'a> {
    network: &'a Network,
    tables: &'a Tables<'a>,
    index: LaneIndex,
    lanes: HashMap<&'a str, LaneId>,
}

impl LaneLocator<'_> {
    fn direction(&self, (lane, s): (LaneId, f64)) -> DVec2 {
        self.network.direction(lane, s)
    }

    fn under(&self, point: DVec3) -> impl Iterator<Item = (LaneId, f64)> {
        let hits = self.index.beneath(self.network, point + DVec3::Z * PROBE).into_iter();
        hits.filter(|hit| hit.distance <= 2.0 * PROBE).map(|hit| (hit.lane, hit.s))
    }

    /// Returns the middle of the lane piece that a row's `LinkID` names.
    fn linked(&self, row: Row) -> Option<(LaneId, f64)> {
        let number = id(row, "LinkID")?;
        let (lane, piece) = (*self.lanes.get(number.to_string().as_str())?, self.tables.find("lane", number)?);
        let [from, to] =
            ["BNID", "FNID"].map(|column| self.tables.point(self.tables.follow(piece, column, "node")?, "PID"));
        self.under(from?.midpoint(to?)).find(|(under, _)| *under == lane)
    }

    /// A row names one lane only, so those that its line crosses in the same direction are added.
    fn stopped(&self, row: Row, line: &[DVec3], signal: Row) -> Vec<(LaneId, f64)> {
        let probes = polyline::densified(line, PROBE);
        let mut crossed: Vec<_> = probes.iter().flat_map(|point| self.under(*point)).collect();
        let (named, across) = (self.linked(row).or_else(|| self.linked(signal)), (line[1] - line[0]).truncate());
        let Some(ahead) = named.or(crossed.get(crossed.len() / 2).copied()).map(|place| self.direction(place)) else {
            return Vec::new();
        };
        // The line's ends may touch the lanes beside those that it bars.
        let is_barred = |place: &(LaneId, f64)| {
            let along = (self.network.centre(place.0, place.1) - line[0]).truncate().dot(across);
            (0.0..=across.length_squared()).contains(&along) && self.direction(*place).dot(ahead) > SAME_WAY
        };
        crossed.retain(is_barred);
        if crossed.is_empty() { Vec::from_iter(named) } else { crossed }
    }
}

/// The places where one light or sign stops cars.
#[derive(Clone, Default)]
struct Stops {
    places: Vec<(LaneId, f64)>,
    lines: Vec<Vec<DVec3>>,
}

fn stops(network: &Network, tables: &Tables, posted: &[SignalRows]) -> Vec<Stops> {
    let names = network.lane_ids().map(|lane| (network[lane].name.as_str(), lane));
    let lanes = names.chain(network.aliases.iter().map(|(name, lane)| (name.as_str(), *lane))).collect();
    let places = LaneLocator { network, tables, index: LaneIndex::new(network), lanes };
    let by_id = posted
        .iter()
        .enumerate()
        .flat_map(|(index, own)| own.members.iter().map(move |member| ((own.is_light, id(member.row, "ID")), index)));
    let (by_id, mut stops): (HashMap<_, _>, _) = (by_id.collect(), vec![Stops::default(); posted.len()]);
    for row in tables.rows("stopline") {
        let segment = id(row, "LID").and_then(|line| tables.find("line", line));
        let line = segment.and_then(|line| Some(vec![tables.point(line, "BPID")?, tables.point(line, "FPID")?]));
        let Some(line) = line.filter(|line| polyline::length(line) < LONGEST_STOP_LINE) else { continue };
        for (is_light, column) in [(true, "TLID"), (false, "SignID")] {
            let Some(named) = id(row, column) else { continue };
            let Some(&index) = by_id.get(&(is_light, Some(named))) else {
                let message = format!("{column} {named} is not in the map, so this line stops nobody");
                tables.findings.warning(row.span(), crate::rules::DANGLING, message);
                continue;
            };
            stops[index].places.extend(places.stopped(row, &line, posted[index].first()));
            stops[index].lines.push(line.clone());
        }
    }
    for (own, Stops { places: stopped, .. }) in posted.iter().zip(&mut stops) {
        if stopped.is_empty() && !is_for_pedestrians(own.first()) {
            stopped.extend(places.linked(own.first()));
        }
        stopped.order_by_key(|(lane, _)| *lane);
        stopped.dedup_by_key(|(lane, _)| *lane);
    }
    stops
}

pub fn add(network: &mut Network, tables: &Tables) {
    add_poles(network, tables);
    let signs = tables.rows("roadsign").filter_map(|row| member(tables, row));
    let mut posted = lights(tables);
    posted.extend(signs.map(|sign| SignalRows { members: vec![sign], is_light: false }));
    if posted.is_empty() {
        return;
    }
    let (stops, road_height) = (stops(network, tables, &posted), network.road_heights());
    let looks: Vec<_> = posted.iter().map(|own| Look::Signal(own.parts(road_height(own.centre())))).collect();
    drop(road_height);
    for ((own, Stops { places: stopped, lines }), look) in posted.iter().zip(stops).zip(looks) {
        let (row, position, kind) =
            (own.first(), own.centre(), if own.is_light { SignalKind::Light } else { SignalKind::Sign });
        let (number, type_name) = (id(row, "ID").unwrap_or_default().to_string(), kind.noun().to_owned());
        let object = MapObject {
            kind: if own.is_light { ObjectKind::Light } else { ObjectKind::Sign },
            id: number.clone(),
            type_name: type_name.clone(),
            lines: vec![vec![position]],
            look,
            road: None,
            details: details(row),
        };
        let (head, mut details) = (network.add_object(object), details(row));
        details.members.push(("Head".into(), Item::Object(head)));
        // Lights and signs have separate ids.
        let name = if own.is_light { number } else { format!("sign-{number}") };
        let lanes = stopped.iter().map(|(lane, _)| *lane).collect();
        let signal = network.add_signal(Signal { id: name.clone(), name, type_name, kind, position, lanes, details });
        let Some(control_kind) = own.control_kind() else { continue };
        let who = if own.is_light && is_for_pedestrians(row) {
            Participant::Pedestrian.into()
        } else {
            Participants::VEHICLES
        };
        let lanes = stopped.into_iter().map(|(lane, s)| ControlledLane { lane, s: Some(s), entry: Some(End::Start) });
        network.controls.controls.push(Control {
            signal,
            control_kind,
            who,
            lanes: lanes.collect(),
            lines,
            objects: vec![head],
        });
    }
}
