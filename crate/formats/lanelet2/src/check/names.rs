//! Finds misspelt names. A map may have any tags and roles of its own, so only near misses of known ones are reported.

use std::collections::HashMap;

use roadlens_source::{Findings, RawElement, Source, Span, meant, read_record};

use crate::{
    Lowered, rules,
    source_frame::{LOCAL_FRAME, PROJECTOR_INFO, SOURCE_FRAME},
    tags::Tags,
};

const KEYS: &str = "type subtype location one_way speed_limit speed_limit_mandatory participant lane_change area height \
    width color sign_type turn_direction intersection_area traffic_light_id turn_signal_distance local_x local_y local_z \
    mgrs_code ele name region dynamic fallback arrow weight level";
const TYPES: &str = "lanelet multipolygon regulatory_element line_thin line_thick curbstone road_border guard_rail \
    virtual stop_line traffic_light traffic_sign light_bulbs pedestrian_marking bike_marking zebra_marking \
    intersection_area crosswalk_polygon detection_area no_stopping_area no_parking_area bus_stop_area speed_bump \
    hatched_road_markings parking_lot parking_space";
const SUBTYPES: &str = "road highway play_street emergency_lane bus_lane bicycle_lane walkway shared_walkway crosswalk \
    stairs road_shoulder pedestrian_lane solid dashed solid_solid solid_dashed dashed_solid dashed_dashed stop_sign \
    red_yellow_green red_green";
const ROLES: &str = "left right centerline regulatory_element refers ref_line right_of_way yield light_bulbs \
    crosswalk_polygon outer inner cancels cancel_line start_line end_line";
/// JOSM and the tools of OpenStreetMap write the later ones.
const OTHERS: [&str; 10] = [
    "geoReference",
    "MetaInfo",
    SOURCE_FRAME,
    LOCAL_FRAME,
    PROJECTOR_INFO,
    "bounds",
    "bound",
    "note",
    "meta",
    "changeset",
];

/// A map repeats a few names very often, so each is judged once.
struct Speller<'a> {
    findings: &'a Findings,
    slips: HashMap<(&'static str, &'a str), Option<&'static str>>,
}

impl<'a> Speller<'a> {
    fn check(&mut self, span: Span, what: &'static str, word: &'a str, known: &'static str) {
        if let Some(name) = *self.slips.entry((what, word)).or_insert_with(|| meant(word, known.split(' '))) {
            self.findings.warning(span, rules::MISSPELT, format!("the {what} \"{word}\" is unknown; expected {name}"));
        }
    }

    fn check_tags(&mut self, span: Span, tags: &Tags<'a>) {
        tags.keys().for_each(|key| self.check(span, "tag", key.split(':').next().unwrap_or(key), KEYS));
        for (key, known) in [("type", TYPES), ("subtype", SUBTYPES), ("turn_direction", "left right straight")] {
            tags.text(key).into_iter().for_each(|value| self.check(span, key, value, known));
        }
    }
}

/// Checks the elements inside a way or a relation.
pub fn check_children(record: RawElement, findings: &Findings) {
    let known = ["tag", "nd", "member"];
    record
        .elements()
        .filter(|child| !known.iter().any(|name| child.is(name)))
        .for_each(|it| report(it, &known, findings));
}

fn report(element: RawElement, known: &[&str], findings: &Findings) {
    let message = format!("<{}> is not an element of Lanelet2, and is not read", element.name());
    match meant(element.name(), known.iter().copied()) {
        Some(name) => findings.warning(element.span(), rules::MISSPELT, format!("{message}; expected <{name}>")),
        None => findings.note(element.span(), rules::UNKNOWN_NAME, message),
    }
}

impl Lowered<'_> {
    pub(super) fn check_names(&self, source: &Source, findings: &Findings) {
        let mut speller = Speller { findings, slips: HashMap::new() };
        self.map.nodes.iter().for_each(|node| speller.check_tags(node.span, &node.tags));
        self.map.ways.iter().for_each(|way| speller.check_tags(way.span, &way.tags));
        for relation in &self.map.relations {
            speller.check_tags(relation.span, &relation.tags);
            relation.members.iter().for_each(|(role, _)| speller.check(relation.span, "role", role, ROLES));
        }
        for span in &self.map.others {
            read_record(source, *span, |record| {
                if !OTHERS.iter().any(|name| record.is(name)) {
                    report(record, &["node", "way", "relation", OTHERS[0], OTHERS[1]], findings);
                }
            });
        }
    }
}
