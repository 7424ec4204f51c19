//! Writes the lines that represent lights and signs.

use std::{collections::BTreeSet, f64::consts::PI, io};

use glam::{DQuat, DVec2, DVec3, dvec3};
use roadlens_network::{Control, ControlKind, Face, Head, Item, Model, Paint, Participant, Prop};

use super::{
    Writer,
    document::{Id, Member},
    tagging::tags,
};
use crate::numbers::metres;

/// A signal gets this size if the map gives it no shape.
const USUAL_SIZE: DVec3 = DVec3::new(0.3, 0.35, 1.0);

fn lamps(head: &Prop) -> &[Paint] {
    match (&head.model, Head::THREE_LAMPS) {
        (&Model::Light { lamps, .. }, _) | (_, Head::Light(lamps)) => lamps,
        _ => &[],
    }
}

/// Autoware does not see a light from behind, so one that has its back to its cars is turned about.
fn facing(head: &Prop, control: &Control, ahead: DVec2) -> Prop {
    let is_for_cars = control.control_kind == ControlKind::Light && control.who.contains(Participant::Car);
    let faces_away = is_for_cars && (head.rotation * DVec3::X).truncate().dot(ahead) > 0.0;
    let rotation = if faces_away { DQuat::from_rotation_z(PI) * head.rotation } else { head.rotation };
    Prop { rotation, ..head.clone() }
}

impl Writer<'_, '_> {
    /// Writes a head as a way along its lower edge, from left to right as a driver sees it.
    fn write_head(&mut self, head: &Prop, control: &Control) -> io::Result<Vec<Member>> {
        let colours: Vec<_> = lamps(head).iter().map(|paint| paint.name()).collect();
        let [kind, subtype] = match control.control_kind {
            ControlKind::Light => ["traffic_light", &colours.join("_")],
            ControlKind::Stop => ["traffic_sign", "stop_sign"],
            ControlKind::GiveWay => ["traffic_sign", "de205"],
        };
        let (height, name) = (metres(head.size.z), &self.network[control.signal].name);
        let own = tags([("type", kind), ("subtype", subtype), ("height", &height), ("source_signal", name)]);
        let way = self.document.line(&[-0.5, 0.5].map(|across| head.place(DVec3::Y * across)), &own)?;
        let bulbs = (control.control_kind == ControlKind::Light).then(|| self.write_bulbs(head, way)).transpose()?;
        Ok([("way", "refers", way)].into_iter().chain(bulbs.map(|bulbs| ("way", "light_bulbs", bulbs))).collect())
    }

    /// Writes a node in the middle of each lamp, from the top or from the driver's left.
    fn write_bulbs(&mut self, head: &Prop, way: Id) -> io::Result<Id> {
        let (lamps, is_horizontal) = (lamps(head), matches!(head.model, Model::Light { is_horizontal: true, .. }));
        let node = |(index, paint): (usize, &Paint)| {
            let along = (index as f64 + 0.5) / lamps.len() as f64;
            let middle = if is_horizontal { dvec3(0.0, along - 0.5, 0.5) } else { dvec3(0.0, 0.0, 1.0 - along) };
            self.document.tagged_node(head.place(middle), &tags([("color", paint.name())]))
        };
        let nodes = lamps.iter().enumerate().map(node).collect::<io::Result<Vec<_>>>()?;
        Ok(self.document.way(&nodes, &tags([("type", "light_bulbs"), ("traffic_light_id", &way.to_string())])))
    }

    /// Writes the heads of some controls, whose traffic goes in the direction `ahead`. Returns their members.
    pub(super) fn write_heads(&mut self, controls: &[usize], ahead: DVec2) -> io::Result<Vec<Member>> {
        let (network, mut members, mut seen) = (self.network, Vec::new(), BTreeSet::new());
        for control in controls.iter().map(|control| &network.controls.controls[*control]) {
            let shaped = control.objects.iter().filter_map(|id| Some((Item::Object(*id), network[*id].head()?)));
            let mut heads: Vec<_> = shaped.collect();
            // Lanelet2 refuses an element that refers to nothing.
            let position = network[control.signal].position;
            let usual = Prop::standing(Model::Sign(Face::Board), position, (-ahead).to_angle(), USUAL_SIZE);
            heads.extend(heads.is_empty().then_some((Item::Signal(control.signal), &usual)));
            for (item, head) in heads.into_iter().filter(|(item, _)| seen.insert(*item)) {
                if !self.heads.contains_key(&item) {
                    let written = self.write_head(&facing(head, control, ahead), control)?;
                    self.heads.insert(item, written);
                }
                members.extend(&self.heads[&item]);
            }
            self.written.extend(control.objects.iter().filter(|id| network[**id].head().is_some()));
        }
        Ok(members)
    }
}
