//! What signals, priorities and paint mean to traffic.

use glam::DVec3;
use roadlens_network::{Control, Controls, Fill, Fixture, Item, Model, Network, Part, SignalId};

use super::kind::{Kind, Words};

/// The German codes of the stop line and the give-way line.
const LINE_CODES: [&str; 2] = ["294", "341"];

fn control(network: &Network, signal: SignalId) -> Option<Control> {
    let members = network[signal].details.members.iter().filter(|(role, _)| role == "Head" || role == "Controller");
    let fixtures = members.filter_map(|(_, member)| if let Item::Fixture(id) = member { Some(*id) } else { None });
    let fixtures: Vec<_> = fixtures.collect();
    let head = &network[*fixtures.first()?];
    // Lights with fewer lamps are for walkers and cyclists, or are arrows beside a main light.
    let is_for_cars = !matches!(head.head()?.model, Model::Light { lamps, .. } if lamps.len() < 3);
    let stations = network[signal].stations.iter().filter(|_| is_for_cars);
    let lanes = stations.map(|(lane, s)| (*lane, Some(*s))).collect();
    Some(Control { signal, duty: head.duty()?, lanes, lines: Vec::new(), fixtures })
}

fn stop_line(fixture: &Fixture, words: &Words) -> Option<Vec<DVec3>> {
    let is_one = LINE_CODES.contains(&fixture.type_name.as_str()) || words.have(&["stopline"]);
    match fixture.parts().first().filter(|_| is_one)? {
        Part::Line { points, .. } => Some(points.clone()),
        Part::Area { ring, .. } => Some([&ring[..], ring.get(..1)?].concat()),
        _ => None,
    }
}

fn crosswalk(fixture: &Fixture, words: &Words) -> Option<Vec<DVec3>> {
    match fixture.parts().first()? {
        Part::Area { ring, fill } if *fill == Fill::Zebra || words.kind() == Kind::Crosswalk => Some(ring.clone()),
        _ => None,
    }
}

pub fn controls(network: &Network) -> Controls {
    let mut all = Controls {
        controls: network.signal_ids().filter_map(|signal| control(network, signal)).collect(),
        priorities: network.priorities.iter().map(|pair| pair.map(|road| network[road].lanes.clone())).collect(),
        ..Controls::default()
    };
    for fixture in &network.fixtures {
        let words = Words::new(&format!("{} {}", fixture.type_name, fixture.details.name().unwrap_or_default()));
        all.stop_lines.extend(stop_line(fixture, &words));
        all.crosswalks.extend(crosswalk(fixture, &words));
    }
    all
}
