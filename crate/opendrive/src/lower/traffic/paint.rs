//! The stop lines and crosswalks among objects and signals.

use glam::DVec3;
use roadlens_network::{Crosswalk, Fill, Fixture, Network, Part};

use crate::lower::roadside::kind::{Kind, Words};

fn stop_line(fixture: &Fixture, words: &Words) -> Option<Vec<DVec3>> {
    // A signal is painted as a line only where it is a stop line or a give-way line.
    let is_signal = fixture.namespace != "object";
    match fixture.parts().first()? {
        Part::Line { points, .. } if is_signal || words.have(&["stopline"]) => Some(points.clone()),
        Part::Area { ring, .. } if words.have(&["stopline"]) => Some([&ring[..], ring.get(..1)?].concat()),
        _ => None,
    }
}

fn crosswalk(fixture: &Fixture, words: &Words) -> Option<Vec<DVec3>> {
    match fixture.parts().first()? {
        Part::Area { ring, fill } if *fill == Fill::Zebra || words.kind() == Kind::Crosswalk => Some(ring.clone()),
        _ => None,
    }
}

pub fn resolve(network: &mut Network) {
    for id in network.fixture_ids() {
        let fixture = &network.fixtures[id.index()];
        if !matches!(fixture.parts().first(), Some(Part::Line { .. } | Part::Area { .. })) {
            continue;
        }
        let words = Words::new(&format!("{} {}", fixture.type_name, fixture.details.name().unwrap_or_default()));
        network.controls.stop_lines.extend(stop_line(fixture, &words));
        network
            .controls
            .crosswalks
            .extend(crosswalk(fixture, &words).map(|outline| Crosswalk { outline, fixture: id }));
    }
}
