//! Checks each lane section by itself.

use roadlens_geometry::{Cubic, Piecewise, SharedSort, Station};
use roadlens_network::{Extent, Side};
use roadlens_source::{Element, Severity};

use super::{
    Checker, graded,
    records::{SAME, check_speed},
};
use crate::{
    asam,
    lower::{Layout, SectionSide},
    rules,
    vocabulary::permanent_lanes,
};

const WIDEST_LANE: f64 = 100.0;

impl Checker<'_> {
    pub(super) fn check_lanes(&self, road: Element, layout: &Layout) {
        let sections = permanent_lanes(road).into_iter().flat_map(|lanes| lanes.children("laneSection"));
        let mut sections: Vec<_> = sections.map(|section| (section.peek("s").unwrap_or(0.0), section)).collect();
        sections.order_by(|a, b| a.0.total_cmp(&b.0));
        match sections.first() {
            None => road.warning(rules::MISSING, format!("road {} has no <laneSection>, so no lanes", layout.road.id)),
            Some(&(s, first)) => {
                if let Some(severity) = graded(s.max(0.0), Severity::Warning) {
                    let message =
                        format!("the first <laneSection> has s={s:.4}; expected 0, and there are no lanes before it");
                    first.report(severity, rules::OFF_RANGE, message);
                }
            }
        }
        for (index, &(s, section)) in sections.iter().enumerate() {
            let end = sections.get(index + 1).map_or(layout.road.length, |next| next.0);
            self.check_range(section, "s", layout.road.length);
            if end - s < SAME {
                section.note(rules::TINY, format!("<laneSection> spans {:.1e} m; expected over {SAME:e} m", end - s));
            }
            check_centre(section);
            // The lanes of a one-sided section may outlast it.
            let is_outlasted = sections.get(index + 1).is_some_and(|next| next.1.flag("singleSide"));
            let length = if is_outlasted { layout.road.length } else { end } - s;
            for lane in section.elements().flat_map(|side| side.children("lane")) {
                self.check_lane(lane, length);
            }
        }
        for side in Side::BOTH {
            for section_side in &layout.section_sides[side as usize] {
                self.check_side(section_side, side);
            }
        }
    }

    fn check_lane(&self, lane: Element, length: f64) {
        for name in ["width", "border", "roadMark", "speed"] {
            self.check_list(lane.children(name), "sOffset", length);
        }
        lane.children("speed").for_each(check_speed);
        lane.children("roadMark").for_each(check_mark);
        if let Some(border) = lane.child("width").and(lane.child("border")) {
            border.note(
                rules::UNUSED,
                "the lane has both <width> and <border>; expected one, and <width> is used".into(),
            );
        }
        let access =
            lane.children("access").filter_map(|access| Some((access.peek("sOffset")?, access.text("rule")?, access)));
        let mut access: Vec<_> = access.collect();
        access.order_by(|a, b| a.0.total_cmp(&b.0));
        for pair in access.windows(2) {
            let [(earlier, other, _), (s, rule, element)] = pair else { continue };
            if s - earlier <= SAME && !rule.eq_ignore_ascii_case(other) {
                let message = format!("<access> has both {other} and {rule} at sOffset={s}; expected only one of them");
                self.error(element.span(), asam::ACCESS, message);
            }
        }
    }

    fn check_side(&self, section_side: &SectionSide, side: Side) {
        let (mut level, mut inner_id, mut inner_border) = (None, 0, None);
        for (id, lane) in &section_side.lanes {
            let name = &self.network[*id].name;
            if lane.id.unsigned_abs() > inner_id + 1 {
                let message = format!(
                    "lane {name} is next outward from lane {}; expected consecutive ids",
                    f64::from(inner_id) * side.sign() + 0.0
                );
                self.report(Severity::Warning, lane.span, rules::LANE_IDS, message);
            }
            inner_id = lane.id.unsigned_abs();
            match level {
                _ if lane.band.is_level => level = Some(lane.id),
                Some(inner) => {
                    let message =
                        format!("lane {name} is not level, though lane {inner} inside it is; expected level=\"true\"");
                    self.error(lane.span, asam::LEVEL, message);
                }
                None => {}
            }
            match &lane.band.extent {
                Extent::Width(widths) => {
                    let widest = widths
                        .spans(section_side.range[1])
                        .map(|([from, to], width)| width.range((to - from).max(0.0)).1);
                    let widest = widest.fold(0.0, f64::max);
                    if widest > WIDEST_LANE {
                        let message = format!("lane {name} grows {widest:.1} m wide; expected at most {WIDEST_LANE} m");
                        self.report(Severity::Warning, lane.span, rules::IMPLAUSIBLE, message);
                    }
                }
                Extent::Border(border) => {
                    let depth = inner_border
                        .replace(border)
                        .map_or(0.0, |inner| intrusion([inner, border], side, section_side.range));
                    if depth > SAME {
                        let message = format!(
                            "the border of lane {name} lies up to {depth:.4} m inside that of an inner lane; expected it outside"
                        );
                        let severity = graded(depth, Severity::Error).unwrap_or(Severity::Note);
                        self.report(severity, lane.span, asam::BORDER_OVERLAP, message);
                    }
                }
            }
        }
    }
}

/// Returns how far an outer border gets inside an inner one.
fn intrusion(borders: [&Piecewise<Cubic>; 2], side: Side, range: [f64; 2]) -> f64 {
    let mut breaks: Vec<_> = borders.iter().flat_map(|border| border.starts_within(range)).chain(range).collect();
    roadlens_geometry::sort_numbers(&mut breaks);
    let depths = breaks.windows(2).filter_map(|pair| {
        let [inner, outer] = borders.map(|border| border.at(Station::At(pair[0])).map(|(cubic, ds)| cubic.shifted(ds)));
        let (least, greatest) = outer?.minus(&inner?).range(pair[1] - pair[0]);
        Some(if side == Side::Left { -least } else { greatest })
    });
    depths.fold(0.0, f64::max)
}

fn check_centre(section: Element) {
    let Some(centre) = section.grandchildren("center", "lane").next() else {
        if !section.flag("singleSide") {
            section.note(rules::LANE_IDS, "<laneSection> has no centre lane; expected one with id 0".into());
        }
        return;
    };
    if let Some(width) = centre.child("width") {
        width.note(rules::UNUSED, "the centre lane has a <width>; expected none, and it is not used".into());
    }
}

fn check_mark(mark: Element) {
    let is_painted = ["solid", "broken"].iter().any(|word| mark.text("type").is_some_and(|kind| kind.contains(word)));
    let has_width = |element: Element| element.peek("width").is_some_and(|width| width > 0.0);
    if is_painted && !has_width(mark) && !mark.grandchildren("type", "line").any(has_width) {
        mark.note(rules::ASSUMED, "<roadMark> has no width over 0; the usual one for its weight is used".into());
    }
}
