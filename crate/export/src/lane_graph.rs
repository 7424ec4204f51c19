use std::io::{self, Write};

use glam::DVec3;
use roadlens_network::{DirectedLane, End, Participants, Ruling, Side, SpeedLimit, Transition};
use serde::{Serialize, Serializer};

use crate::scope::Export;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Graph<'a> {
    version: u32,
    #[serde(serialize_with = "lanes")]
    lanes: &'a Export<'a>,
    signals: Vec<Signal<'a>>,
}

#[derive(Serialize)]
struct Lane<'a> {
    id: String,
    r#type: &'a str,
    drivable: bool,
    left: Vec<[f64; 3]>,
    right: Vec<[f64; 3]>,
    centre: Vec<[f64; 3]>,
    next: Vec<String>,
    change_left: Option<String>,
    change_right: Option<String>,
    /// These are the lanes that it leads onto partway, or from partway along itself.
    branches: Vec<Branch>,
    /// These participants may use all of it in this direction.
    participants: Vec<&'static str>,
    access: Vec<Access>,
    speed_limit: Option<f64>,
    speed_limits: Vec<SpeedZone>,
    signals: &'a [&'a str],
}

#[derive(Serialize)]
struct Branch {
    lane: String,
    /// This lane is left at the first s, and the other is entered at the second.
    leave: f64,
    enter: f64,
}

#[derive(Serialize)]
struct Access {
    from: f64,
    to: f64,
    participants: Vec<&'static str>,
}

#[derive(Serialize)]
struct SpeedZone {
    from: f64,
    to: f64,
    limit: Option<f64>,
    source: Option<String>,
}

#[derive(Serialize)]
struct Signal<'a> {
    id: &'a str,
    r#type: &'a str,
    position: [f64; 3],
    lanes: Vec<&'a str>,
}

pub fn write(export: &Export, out: &mut impl Write) -> io::Result<()> {
    let signals = export.signals().map(|signal| Signal {
        id: &signal.id,
        r#type: &signal.type_name,
        position: rounded(signal.position),
        lanes: export.names(&signal.lanes),
    });
    serde_json::to_writer(&mut *out, &Graph { version: VERSION, lanes: export, signals: signals.collect() })?;
    writeln!(out)
}

/// Rounds to a hundredth of a millimetre.
fn rounded(point: DVec3) -> [f64; 3] {
    point.to_array().map(|value| roadlens_geometry::rounded(value, 5))
}

/// Writes lane by lane, so that the whole graph is never in memory.
fn lanes<S: Serializer>(export: &&Export, serializer: S) -> Result<S::Ok, S::Error> {
    let signals = export.signals_by_lane();
    let directed_lanes =
        export.network.directed_lanes().filter(|directed_lane| export.scope.has_lane(directed_lane.lane));
    serializer.collect_seq(
        directed_lanes.map(|directed_lane| lane(export, directed_lane, &signals[directed_lane.lane.index()])),
    )
}

fn lane<'a>(export: &Export<'a>, directed_lane: DirectedLane, signals: &'a [&'a str]) -> Lane<'a> {
    let (network, lane) = (export.network, &export.network[directed_lane.lane]);
    let mut rows = network.outline(directed_lane.lane, export.tolerance);
    if directed_lane.entry == End::End {
        rows.reverse();
        rows.iter_mut().for_each(|row| row.reverse());
    }
    let [right, centre, left] = [0, 1, 2].map(|line| rows.iter().map(|row| rounded(row[line])).collect());
    let name = |directed_lane| export.directed_lane_name(directed_lane);
    let branch = |Transition { to, leave, enter }| Some(Branch { lane: name(to)?, leave, enter });
    let this_way = if directed_lane.entry == lane.entry { Participants::ALL } else { lane.rules.two_way.value };
    let access =
        |([from, to], who): ([f64; 2], Participants)| Access { from, to, participants: (who & this_way).names() };
    let zone = |([from, to], ruling): ([f64; 2], Option<Ruling<SpeedLimit>>)| SpeedZone {
        from,
        to,
        limit: ruling.and_then(|it| it.value.speed()),
        source: ruling.map(|it| network.describe_source(it.source)),
    };
    Lane {
        id: network.directed_lane_name(directed_lane),
        r#type: &lane.type_name,
        drivable: lane.is_drivable(),
        left,
        right,
        centre,
        next: network.successors(directed_lane).filter_map(name).collect(),
        change_left: network.change(directed_lane, Side::Left).and_then(name),
        change_right: network.change(directed_lane, Side::Right).and_then(name),
        branches: network.branchings(directed_lane).filter_map(branch).collect(),
        participants: lane.users_from(directed_lane.entry).names(),
        access: lane.access_zones().into_iter().map(access).collect(),
        speed_limit: lane.speed_limit_from(directed_lane.entry, lane.middle()),
        speed_limits: lane.speed_zones(directed_lane.entry).into_iter().map(zone).collect(),
        signals,
    }
}
