//! Finds the stop lines and crosswalks among objects and signals.

use glam::DVec3;
use roadlens_network::{Crosswalk, Fill, MapObject, Network, Part};

use crate::lower::roadside::kind::{Kind, Words};

fn stop_line(object: &MapObject, words: &Words) -> Option<Vec<DVec3>> {
    // A signal is painted as a line only where it is a stop line or a give-way line.
    let is_signal = object.kind.is_signal_head();
    match object.parts().first()? {
        Part::Line { points, .. } if is_signal || words.have(&["stopline"]) => Some(points.clone()),
        Part::Area { ring, .. } if words.have(&["stopline"]) => Some([&ring[..], ring.get(..1)?].concat()),
        _ => None,
    }
}

fn crosswalk(object: &MapObject, words: &Words) -> Option<Vec<DVec3>> {
    match object.parts().first()? {
        Part::Area { ring, fill } if *fill == Fill::Zebra || words.kind() == Kind::Crosswalk => Some(ring.clone()),
        _ => None,
    }
}

pub fn resolve(network: &mut Network) {
    for id in network.object_ids() {
        let object = &network.objects[id.index()];
        if !matches!(object.parts().first(), Some(Part::Line { .. } | Part::Area { .. })) {
            continue;
        }
        let words = Words::new(&format!("{} {}", object.type_name, object.details.name().unwrap_or_default()));
        network.controls.stop_lines.extend(stop_line(object, &words));
        network.controls.crosswalks.extend(crosswalk(object, &words).map(|outline| Crosswalk { outline, object: id }));
    }
}
