//! Turns an edit by names into a patch of the map's text.

use roadlens_format::{EditError, Editor};
use roadlens_network::{End, LaneEnd, LaneId, Side};
use roadlens_source::{Span, TextPatch};

use crate::{Edit, Editing, editing::Refusal};

/// No speed limit is above this many km/h.
const MAX_SPEED: f64 = 1000.0;

impl<'a> Editing<'a> {
    pub fn patch(self, edit: &Edit) -> Result<TextPatch<'a>, EditError> {
        if !self.format.capabilities.can_edit {
            return Err(Refusal::NotEditable(self.format.noun).into());
        }
        let Edit::Xml { item, text } = edit else {
            return self.document.edit(self.network, &mut |editor| self.apply(edit, editor));
        };
        let mut patch = TextPatch::new(self.document.source());
        patch.rewrite(self.span(item)?, text)?;
        Ok(patch)
    }

    fn span(self, name: &str) -> Result<Span, EditError> {
        Ok(self.network.details(self.network.require_item(name)?).span)
    }

    fn apply(self, edit: &Edit, editor: &mut dyn Editor) -> Result<(), EditError> {
        let lane_id = |name| self.network.require_lane(name).map(|directed_lane| directed_lane.lane);
        match edit {
            Edit::Xml { .. } => Err(EditError::Unsupported),
            Edit::SpeedLimit { limit: Some(limit), .. } if !(*limit > 0.0 && *limit <= MAX_SPEED) => {
                Err(Refusal::SpeedLimit(MAX_SPEED).into())
            }
            Edit::SpeedLimit { lane, limit } => editor.set_speed_limit(lane_id(lane)?, *limit),
            Edit::LaneType { lane, name } => editor.set_type(lane_id(lane)?, name),
            Edit::Marking { lane, is_left, style } => {
                let (own, (style, is_yellow)) = (self.network.require_lane(lane)?, style.parts());
                editor.set_marking(
                    own.lane,
                    own.side(if *is_left { Side::Left } else { Side::Right }),
                    style,
                    is_yellow,
                )
            }
            Edit::Link { lane, is_exit, other, is_linked } => {
                let (own, other) = (self.network.require_lane(lane)?, lane_id(other)?);
                let own = if *is_exit { own.exit() } else { own.entrance() };
                match (self.network.links(own).iter().find(|end| end.lane == other), is_linked) {
                    (Some(linked), false) => editor.disconnect([own, *linked]),
                    (None, false) => Err(Refusal::NotLinked(lane.clone(), self.network[other].name.clone()).into()),
                    (Some(linked), true) => editor.connect([own, *linked]),
                    (None, true) => editor.connect([own, self.end_to_meet(own, other)?]),
                }
            }
            Edit::Tag { key, .. } if key.trim().is_empty() => Err(Refusal::NoKey.into()),
            Edit::Tag { item, key, value } => editor.set_tag(self.span(item)?, key.trim(), value.as_deref()),
            Edit::Point { item, from, to } => editor.move_point(self.span(item)?, [(*from).into(), (*to).into()]),
            Edit::Light { lane, light, is_attached } => {
                editor.set_light(lane_id(lane)?, self.network.require_item(light)?, *is_attached)
            }
        }
    }

    /// Gives the other lane's nearer end, unless traffic would then meet head on.
    fn end_to_meet(self, own: LaneEnd, other: LaneId) -> Result<LaneEnd, Refusal> {
        let network = self.network;
        let distance = |end: &LaneEnd| network.end_point(*end).distance(network.end_point(own));
        let is_entry = |end: LaneEnd| network[end.lane].entry == end.end;
        let ends = End::BOTH.map(|end| LaneEnd { lane: other, end }).into_iter().filter(|end| *end != own);
        let nearest = ends.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(own);
        let is_directed =
            [own.lane, other].iter().all(|lane| network[*lane].is_drivable() && !network[*lane].is_two_way());
        if is_directed && is_entry(own) == is_entry(nearest) {
            let lanes = [own.lane, other].map(|lane| network[lane].name.clone());
            return Err(Refusal::HeadOn { lanes, is_at_entry: is_entry(own) });
        }
        Ok(nearest)
    }
}
