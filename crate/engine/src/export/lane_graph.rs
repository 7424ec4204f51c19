use std::io::{self, Write};

use glam::DVec3;
use roadlens_mesh::FINEST;
use roadlens_network::{Course, End, Network, Side};
use serde::{Serialize, Serializer};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Graph<'a> {
    version: u32,
    #[serde(serialize_with = "lanes")]
    lanes: &'a Network,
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
    speed_limit: Option<f64>,
    signals: &'a [&'a str],
}

#[derive(Serialize)]
struct Signal<'a> {
    id: &'a str,
    r#type: &'a str,
    position: [f64; 3],
    lanes: Vec<&'a str>,
}

pub fn write(network: &Network, out: &mut impl Write) -> io::Result<()> {
    let signals = network.signals.iter().map(|signal| Signal {
        id: &signal.id,
        r#type: &signal.type_name,
        position: rounded(signal.position),
        lanes: signal.lanes.iter().map(|lane| network[*lane].name.as_str()).collect(),
    });
    serde_json::to_writer(&mut *out, &Graph { version: VERSION, lanes: network, signals: signals.collect() })?;
    writeln!(out)
}

/// To a hundredth of a millimetre.
fn rounded(point: DVec3) -> [f64; 3] {
    ((point * 1e5).round() / 1e5 + 0.0).into()
}

/// Lane by lane, so that the whole graph is never in memory.
fn lanes<S: Serializer>(network: &&Network, serializer: S) -> Result<S::Ok, S::Error> {
    let mut signals = vec![Vec::new(); network.lanes.len()];
    for signal in &network.signals {
        signal.lanes.iter().for_each(|lane| signals[lane.index()].push(signal.id.as_str()));
    }
    serializer.collect_seq(network.courses().map(|course| lane(network, course, &signals[course.lane.index()])))
}

fn lane<'a>(network: &'a Network, course: Course, signals: &'a [&'a str]) -> Lane<'a> {
    let lane = &network[course.lane];
    let mut rows = network.outline(course.lane, FINEST);
    if course.entry == End::End {
        rows.reverse();
        rows.iter_mut().for_each(|row| row.reverse());
    }
    let [right, centre, left] = [0, 1, 2].map(|line| rows.iter().map(|row| rounded(row[line])).collect());
    let name = |course| network.course_name(course);
    Lane {
        id: name(course),
        r#type: &lane.type_name,
        drivable: lane.is_drivable(),
        left,
        right,
        centre,
        next: network.successors(course).map(name).collect(),
        change_left: network.change(course, Side::Left).map(name),
        change_right: network.change(course, Side::Right).map(name),
        speed_limit: lane.speed_limit(lane.middle()),
        signals,
    }
}
