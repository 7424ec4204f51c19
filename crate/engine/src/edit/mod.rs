//! An edit patches a map's file, which is then to be opened again.

mod handles;

use roadlens_network::{End, Item, LaneEditor, LaneEnd, LaneId, LineStyle, Side};
use roadlens_source::TextPatch;
use serde::{Deserialize, Serialize};

pub use self::handles::{Dragged, Editable};
use crate::{InputFile, Map, input::Inputs, read::Format};

const MAX_SPEED: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum MarkingStyle {
    None,
    Solid,
    Dashed,
    Double,
    SolidYellow,
    DashedYellow,
    DoubleYellow,
    Kerb,
}

/// Items are given by name. A lane's sides and ends are its driver's.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Edit {
    Xml {
        item: String,
        text: String,
    },
    /// In km/h.
    SpeedLimit {
        lane: String,
        limit: Option<f64>,
    },
    LaneType {
        lane: String,
        name: String,
    },
    Marking {
        lane: String,
        is_left: bool,
        style: MarkingStyle,
    },
    Link {
        lane: String,
        is_exit: bool,
        other: String,
        is_linked: bool,
    },
    /// This and the rest are for Lanelet2.
    Tag {
        item: String,
        key: String,
        value: Option<String>,
    },
    Point {
        item: String,
        from: [f64; 3],
        to: [f64; 3],
    },
    Light {
        lane: String,
        light: String,
        is_attached: bool,
    },
}

impl MarkingStyle {
    /// With whether it is yellow.
    fn parts(self) -> (LineStyle, bool) {
        use LineStyle::*;
        [
            (None, false),
            (Solid, false),
            (Dashed, false),
            (Double, false),
            (Solid, true),
            (Dashed, true),
            (Double, true),
            (Kerb, false),
        ][self as usize]
    }
}

impl Map {
    /// `files` are those that the map was opened from. Gives them unpacked, with the edited one last, and nothing
    /// where the edit changes nothing.
    pub fn edited(&self, edit: &Edit, files: Vec<InputFile>) -> Result<Option<Vec<InputFile>>, String> {
        let patch = self.patch(edit)?;
        let Inputs { mut documents, projector, elevation, sidecars, .. } =
            Inputs::sort(files).map_err(|error| error.to_string())?;
        let InputFile { name, bytes } = documents.pop().ok_or("the map's file is not there")?;
        let patched = Some(patch.apply(&bytes)).filter(|patched| *patched != bytes);
        let companions = projector.into_iter().chain(sidecars).chain(elevation);
        Ok(patched.map(|bytes| companions.chain([InputFile { name, bytes }]).collect()))
    }

    fn item(&self, name: &str) -> Result<Item, String> {
        Ok(self.items(&[name])?[0])
    }

    fn patch(&self, edit: &Edit) -> Result<TextPatch<'_>, String> {
        let (source, span) = (&self.source, |name| Ok::<_, String>(self.network.details(self.item(name)?).span));
        match (self.format, edit) {
            (Format::VectorMap, _) => Err("a Vector Map cannot be edited; export it as Lanelet2".into()),
            (_, Edit::Xml { item, text }) => {
                let mut patch = TextPatch::new(source);
                patch.rewrite(span(item)?, text).map(|()| patch)
            }
            (Format::OpenDrive, _) => {
                roadlens_opendrive::Editor::patch(source, &self.network, |editor| self.edit_lane(editor, edit))
            }
            (Format::Lanelet2(basis), _) => {
                roadlens_lanelet2::Editor::patch(source, basis, self.georeference.as_ref(), |editor| match edit {
                    Edit::Tag { key, .. } if key.trim().is_empty() => Err("a tag needs a key".into()),
                    Edit::Tag { item, key, value } => {
                        span(item).map(|span| editor.set_tags(span, &[(key.trim(), value.clone())]))
                    }
                    Edit::Point { item, from, to } => editor.move_point(span(item)?, [(*from).into(), (*to).into()]),
                    Edit::Light { lane, light, is_attached } => {
                        editor.set_light(self.directed_lane(lane)?.lane, self.item(light)?, *is_attached)
                    }
                    _ => self.edit_lane(editor, edit),
                })
            }
        }
    }

    fn edit_lane(&self, editor: &mut impl LaneEditor, edit: &Edit) -> Result<(), String> {
        match edit {
            Edit::SpeedLimit { limit: Some(limit), .. } if !(*limit > 0.0 && *limit <= MAX_SPEED) => {
                Err(format!("a speed limit is above 0, and at most {MAX_SPEED} km/h"))
            }
            Edit::SpeedLimit { lane, limit } => editor.set_speed_limit(self.directed_lane(lane)?.lane, *limit),
            Edit::LaneType { lane, name } => editor.set_type(self.directed_lane(lane)?.lane, name),
            Edit::Marking { lane, is_left, style } => {
                let (directed_lane, (style, is_yellow)) = (self.directed_lane(lane)?, style.parts());
                editor.set_marking(
                    directed_lane.lane,
                    directed_lane.side(if *is_left { Side::Left } else { Side::Right }),
                    style,
                    is_yellow,
                )
            }
            Edit::Link { lane, is_exit, other, is_linked } => {
                let directed_lane = self.directed_lane(lane)?;
                let (own, other) = (
                    if *is_exit { directed_lane.exit() } else { directed_lane.entrance() },
                    self.directed_lane(other)?.lane,
                );
                let linked = self.network.links(own).iter().find(|end| end.lane == other);
                match (linked, is_linked) {
                    (Some(linked), false) => editor.disconnect([own, *linked]),
                    (None, false) => Err(format!("{lane} is not linked to {} there", self.network[other].name)),
                    (Some(linked), true) => editor.connect([own, *linked]),
                    (None, true) => editor.connect([own, self.end_to_meet(own, other)?]),
                }
            }
            _ => Err("that is for Lanelet2 maps".into()),
        }
    }

    /// The nearer one, unless traffic would then meet head on.
    fn end_to_meet(&self, own: LaneEnd, other: LaneId) -> Result<LaneEnd, String> {
        let network = &self.network;
        let distance = |end: &LaneEnd| network.end_point(*end).distance(network.end_point(own));
        let is_entry = |end: LaneEnd| network[end.lane].entry == end.end;
        let ends = End::BOTH.map(|end| LaneEnd { lane: other, end }).into_iter().filter(|end| *end != own);
        let nearest = ends.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(own);
        let is_directed =
            [own.lane, other].iter().all(|lane| network[*lane].is_drivable() && !network[*lane].is_two_way());
        if is_directed && is_entry(own) == is_entry(nearest) {
            let verb = if is_entry(own) { "start" } else { "end" };
            return Err(format!("{} and {} both {verb} there", network[own.lane].name, network[other].name));
        }
        Ok(nearest)
    }
}
