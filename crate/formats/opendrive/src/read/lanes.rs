use std::sync::Arc;

use roadlens_geometry::{Cubic, sort_by_number};
use roadlens_network::{Band, End, Extent, LaneKind, Participant, Side};
use roadlens_source::{Element, Severity};

use super::{
    access, marks,
    values::{MAX_PROFILE_VALUE, at_most, checked_profile, profile, records, speed},
};
use crate::{
    model::{Lane, LayerLink, Section},
    rules,
    vocabulary::{self, link_name, side_name},
};

/// A first width that starts later by less than this is meant for the section's start.
const LATE_START_NOISE: f64 = 0.01;
/// Every query of a lane walks those inside it, so the work grows with the square of their number.
const MAX_LANES_PER_SIDE: usize = 200;

const KINDS: &[(LaneKind, &[&str])] = &[
    (LaneKind::Driving, &["driving", "entry", "exit", "onRamp", "offRamp", "connectingRamp", "slipLane"]),
    (LaneKind::Driving, &["bidirectional", "mwyEntry", "mwyExit", "HOV"]),
    (LaneKind::Shoulder, &["shoulder", "stop"]),
    (LaneKind::Sidewalk, &["sidewalk", "walking", "shared"]),
    (LaneKind::Other, &["none", "special1", "special2", "special3"]),
    (LaneKind::Border, &["border"]),
    (LaneKind::Transit, &["bus", "taxi", "tram", "rail"]),
    (LaneKind::Biking, &["biking"]),
    (LaneKind::Parking, &["parking"]),
    (LaneKind::Restricted, &["restricted", "roadWorks"]),
    (LaneKind::Kerb, &["curb"]),
    (LaneKind::Median, &["median"]),
];

pub fn read(lanes: Element, length: f64, keeps_left: Option<bool>) -> Vec<Section> {
    let is_temporary = vocabulary::is_temporary(lanes);
    let sections = records(lanes.children("laneSection"), "s", 0.0, Some);
    let sections = sections.records();
    let changes = |section: Element, side| !section.flag("singleSide") || section.child(side_name(side)).is_some();
    let read_section = |(index, &(s, section)): (usize, &(f64, Element))| {
        let sides = Side::BOTH.map(|side| {
            changes(section, side).then(|| {
                let end = sections[index + 1..].iter().find(|next| changes(next.1, side)).map_or(length, |next| next.0);
                read_side(section, side, [s, end], is_temporary, keeps_left)
            })
        });
        let centre = section.grandchildren("center", "lane").next();
        let end = sections.get(index + 1).map_or(length, |next| next.0);
        let centre_marks = centre.map(|centre| marks::read(centre, [s, end], None)).unwrap_or_default();
        // A temporary section may end before the next one starts.
        let own_end = section
            .peek("length")
            .map(|length| s + length)
            .filter(|own| is_temporary && (s..end - LATE_START_NOISE).contains(own));
        let gap = own_end.map(|s| Section {
            number: index,
            s,
            sides: [(); 2].map(|()| Some(Vec::new())),
            centre_marks: Default::default(),
        });
        [Section { number: index, s, sides, centre_marks }].into_iter().chain(gap)
    };
    let mut read = Vec::with_capacity(sections.len());
    read.extend(sections.iter().enumerate().flat_map(read_section));
    access::complete_directions(&mut read);
    read
}

fn read_side(section: Element, side: Side, range: [f64; 2], is_temporary: bool, keeps_left: Option<bool>) -> Vec<Lane> {
    let elements = || section.grandchildren(side_name(side), "lane");
    let mut lanes = Vec::with_capacity(elements().take(MAX_LANES_PER_SIDE).count());
    lanes.extend(
        at_most(MAX_LANES_PER_SIDE, elements())
            .filter_map(|lane| read_lane(lane, side, range, is_temporary, keeps_left)),
    );
    sort_by_number(&mut lanes, |lane| f64::from(lane.id).abs());
    lanes
}

fn read_lane(lane: Element, side: Side, range: [f64; 2], is_temporary: bool, keeps_left: Option<bool>) -> Option<Lane> {
    let id = lane.integer("id")?;
    if f64::from(id) * side.sign() <= 0.0 {
        lane.warning(rules::LANE_SIDE, format!("lane {id} stands in <{}> and is drawn on that side", side_name(side)));
    }
    let type_name = lane.text("type").unwrap_or("none");
    let kind = KINDS.iter().find(|(_, names)| names.iter().any(|name| name.eq_ignore_ascii_case(type_name)));
    if kind.is_none() {
        lane.warning(rules::UNKNOWN, format!("lane {id} has type \"{type_name}\", which is not a known type"));
    }
    let kind = kind.map_or(LaneKind::Other, |(kind, _)| *kind);
    let users = access::users(lane, kind);
    let access = access::read(lane, range[0], users);
    // A lane that is shared with cars is paved as a road.
    let has_cars = access.records().first().map_or(users, |(_, first)| first.value).contains(Participant::Car);
    let (mut links, mut layer_links) = ([Vec::new(), Vec::new()], Vec::new());
    for end in End::BOTH {
        for (id, link) in at_most(MAX_LANES_PER_SIDE, lane.grandchildren("link", link_name(end)))
            .filter_map(|link| Some((link.integer("id")?, link)))
        {
            let is_to_temporary = link.text("layer").map(|_| vocabulary::is_temporary(link));
            if is_temporary || is_to_temporary == Some(true) {
                layer_links.push(LayerLink { end, id, is_to_temporary });
            } else {
                links[end as usize].reserve_exact(1);
                links[end as usize].push((id, link.span()));
            }
        }
    }
    Some(Lane {
        id,
        type_name: type_name.to_owned(),
        kind: if kind == LaneKind::Sidewalk && has_cars { LaneKind::Driving } else { kind },
        users,
        access,
        direction: access::direction(lane, side, keeps_left),
        band: Arc::new(Band {
            extent: extent(lane, id, range),
            heights: records(lane.children("height"), "sOffset", range[0], heights),
            is_level: lane.flag("level"),
        }),
        links,
        layer_links,
        marks: marks::read(lane, range, Some(side)),
        speed_limits: records(lane.children("speed"), "sOffset", range[0], |limit| {
            Some(speed(limit, "the lane's <speed>"))
        }),
        span: lane.span(),
    })
}

fn extent(lane: Element, id: i32, range: [f64; 2]) -> Extent {
    let widths = checked_profile(lane.children("width"), "sOffset", range, |width, least, place| {
        if let Some(severity) = Severity::of_mismatch(least.min(0.0)) {
            let message =
                format!("the width of lane {id} falls to {least:.4} m; expected 0 or more, and it is held at 0");
            width.report_at(place(), severity.max(Severity::Warning), rules::NEGATIVE_WIDTH, message);
        }
    });
    if let Some(&(first, _)) = widths.records().first() {
        if first <= range[0] + LATE_START_NOISE {
            return Extent::Width(widths);
        }
        lane.warning(
            rules::NO_WIDTH,
            format!("lane {id} has no <width> for its first {:.3} m; it is 0 there", first - range[0]),
        );
        return Extent::Width([(range[0], Cubic::default())].iter().chain(widths.records()).copied().collect());
    }
    let borders = profile(lane.children("border"), "sOffset", range);
    if !borders.is_empty() {
        return Extent::Border(borders);
    }
    lane.warning(rules::NO_WIDTH, format!("lane {id} has no usable <width> or <border>; its width is 0"));
    Extent::Width(widths)
}

fn heights(height: Element) -> Option<[f64; 2]> {
    let edge = |name, misspelt| {
        if height.text(name).is_some() || height.text(misspelt).is_none() {
            return height.number_or_zero(name);
        }
        // Simulators ignore the misspelt attribute, and the picture should show the road that they drive.
        height.warning(rules::MISSPELT, format!("<height> has {misspelt}; expected {name}, for which 0 is used"));
        Some(0.0)
    };
    let heights = [edge("inner", "heightInner")?, edge("outer", "heightOuter")?];
    if heights.iter().any(|height| height.abs() > MAX_PROFILE_VALUE) {
        height.error(rules::LIMIT, format!("<height> is beyond {MAX_PROFILE_VALUE} and is left out"));
        return None;
    }
    Some(heights)
}
