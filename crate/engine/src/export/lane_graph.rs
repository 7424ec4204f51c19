use std::io::{self, Write};

use glam::DVec3;
use roadlens_network::{Course, End, Side};
use serde::{Serialize, Serializer};

use super::Export;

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

/// To a hundredth of a millimetre.
fn rounded(point: DVec3) -> [f64; 3] {
    ((point * 1e5).round() / 1e5 + 0.0).into()
}

/// Lane by lane, so that the whole graph is never in memory.
fn lanes<S: Serializer>(export: &&Export, serializer: S) -> Result<S::Ok, S::Error> {
    let signals = export.signals_by_lane();
    let courses = export.network.courses().filter(|course| export.scope.has_lane(course.lane));
    serializer.collect_seq(courses.map(|course| lane(export, course, &signals[course.lane.index()])))
}

fn lane<'a>(export: &Export<'a>, course: Course, signals: &'a [&'a str]) -> Lane<'a> {
    let (network, lane) = (export.network, &export.network[course.lane]);
    let mut rows = network.outline(course.lane, export.tolerance);
    if course.entry == End::End {
        rows.reverse();
        rows.iter_mut().for_each(|row| row.reverse());
    }
    let [right, centre, left] = [0, 1, 2].map(|line| rows.iter().map(|row| rounded(row[line])).collect());
    let name = |course| export.course_name(course);
    Lane {
        id: network.course_name(course),
        r#type: &lane.type_name,
        drivable: lane.is_drivable(),
        left,
        right,
        centre,
        next: network.successors(course).filter_map(name).collect(),
        change_left: network.change(course, Side::Left).and_then(name),
        change_right: network.change(course, Side::Right).and_then(name),
        speed_limit: lane.speed_limit(lane.middle()),
        signals,
    }
}
