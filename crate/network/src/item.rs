use std::borrow::Cow;

use glam::DVec3;
use roadlens_geometry::Station;
use roadlens_source::Span;

use crate::{JunctionId, LaneId, Look, MarkingId, Network, ObjectId, RoadId, Side, SignalId};

/// Anything in a map that can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Lane(LaneId),
    Object(ObjectId),
    Signal(SignalId),
    Road(RoadId),
    Junction(JunctionId),
    Marking(MarkingId),
}

/// What the file says of an item, whether or not it is understood.
#[derive(Clone, Debug, Default)]
pub struct Details {
    pub span: Span,
    pub tags: Vec<(String, String)>,
    /// Other items that it names, each with its role.
    pub members: Vec<(String, Item)>,
}

impl Details {
    pub fn at(span: Span) -> Self {
        Self { span, ..Self::default() }
    }

    /// What the file calls the item, beside its id.
    pub fn name(&self) -> Option<&str> {
        self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case("name")).map(|(_, name)| name.as_str())
    }
}

impl Network {
    pub fn item_name(&self, item: Item) -> String {
        match item {
            Item::Lane(lane) => self[lane].name.clone(),
            Item::Object(object) => format!("{}:{}", self[object].namespace, self[object].id),
            Item::Signal(signal) => format!("signal:{}", self[signal].name),
            Item::Road(road) => format!("road:{}", self[road].id),
            Item::Junction(junction) => format!("junction:{}", self[junction].id),
            Item::Marking(marking) => {
                let owner = &self[marking].owner;
                match self.markings_of(owner).take_while(|earlier| *earlier != marking).count() {
                    0 => format!("marking:{owner}"),
                    earlier => format!("marking:{owner}#{}", earlier + 1),
                }
            }
        }
    }

    /// As the file has it. Nothing for a kind of item that has no types.
    pub fn type_name(&self, item: Item) -> Option<&str> {
        match item {
            Item::Lane(lane) => Some(&self[lane].type_name),
            Item::Object(object) => Some(&self[object].type_name),
            Item::Signal(signal) => Some(&self[signal].type_name),
            Item::Road(_) | Item::Junction(_) | Item::Marking(_) => None,
        }
    }

    /// What the file calls an item, beside its id. May be empty.
    pub fn given_name(&self, item: Item) -> &str {
        match item {
            Item::Road(road) => &self[road].name,
            Item::Junction(junction) => &self[junction].name,
            Item::Lane(lane) => self[lane].details.name().unwrap_or_default(),
            Item::Signal(signal) => self[signal].details.name().unwrap_or_default(),
            Item::Object(object) => self[object].details.name().unwrap_or_default(),
            Item::Marking(_) => "",
        }
    }

    fn markings_of(&self, owner: &str) -> impl Iterator<Item = MarkingId> {
        self.marking_ids().filter(move |marking| self[*marking].owner == owner)
    }

    /// What a lane is listed as among the parts of its junction.
    pub fn road_or_lane(&self, lane: LaneId) -> Item {
        self[lane].road.map_or(Item::Lane(lane), Item::Road)
    }

    /// The lanes of a road or junction, or a lane itself.
    pub fn lanes_of(&self, item: Item) -> Vec<LaneId> {
        match item {
            Item::Lane(lane) => vec![lane],
            Item::Road(road) => self[road].lanes.clone(),
            Item::Junction(junction) => self.lane_ids().filter(|lane| self[*lane].junction == Some(junction)).collect(),
            Item::Object(_) | Item::Signal(_) | Item::Marking(_) => Vec::new(),
        }
    }

    /// The lines that bound a lane on one side, in a format that has such.
    pub fn stated_bounds(&self, lane: LaneId, side: Side) -> impl Iterator<Item = ObjectId> {
        let wanted = if side == Side::Left { "left" } else { "right" };
        self[lane].details.members.iter().filter_map(move |member| match member {
            (role, Item::Object(id)) if role.eq_ignore_ascii_case(wanted) => Some(*id),
            _ => None,
        })
    }

    pub fn find_item(&self, name: &str) -> Option<Item> {
        self.find_directed_lane(name).map(|directed_lane| Item::Lane(directed_lane.lane)).or_else(|| {
            let (namespace, id) = name.split_once(':')?;
            let is_named = |object: &ObjectId| self[*object].namespace == namespace && self[*object].id == id;
            match namespace {
                "signal" => self.signal_ids().find(|signal| self[*signal].name == id).map(Item::Signal),
                "road" => self.road_ids().find(|road| self[*road].id == id).map(Item::Road),
                "junction" => self.junction_ids().find(|junction| self[*junction].id == id).map(Item::Junction),
                "marking" => {
                    let numbered = id
                        .rsplit_once('#')
                        .and_then(|(owner, n)| Some((owner, n.parse::<usize>().ok()?.checked_sub(1)?)));
                    let (owner, earlier) = numbered.unwrap_or((id, 0));
                    self.markings_of(owner).nth(earlier).map(Item::Marking)
                }
                _ => self.object_ids().find(is_named).map(Item::Object),
            }
        })
    }

    /// A point that stands for the item.
    pub fn position(&self, item: Item) -> DVec3 {
        match item {
            Item::Lane(lane) => self.centre(lane, self[lane].middle()),
            Item::Object(id) if matches!(self[id].look, Look::Object(_) | Look::Signal(_)) => self[id].lines[0][0],
            Item::Object(id) => self[id].middle(),
            Item::Signal(id) => self[id].position,
            Item::Road(id) => self[id].reference_line.point(Station::At(self[id].length / 2.0), 0.0),
            Item::Junction(id) => {
                let middles = self.lanes_of(item).into_iter().map(|lane| self.position(Item::Lane(lane)));
                let points: Vec<_> = middles.chain(self[id].outlines.iter().flatten().copied()).collect();
                points.iter().sum::<DVec3>() / points.len().max(1) as f64
            }
            Item::Marking(id) => {
                let marking = &self[id];
                self.edges(marking.lane, marking.range[0].midpoint(marking.range[1]))[marking.edge as usize]
            }
        }
    }

    pub fn details(&self, item: Item) -> Cow<'_, Details> {
        match item {
            Item::Lane(lane) => Cow::Borrowed(&self[lane].details),
            Item::Object(object) => Cow::Borrowed(&self[object].details),
            Item::Signal(signal) => Cow::Borrowed(&self[signal].details),
            Item::Road(road) => Cow::Owned(Details::at(self[road].span)),
            Item::Junction(junction) => {
                Cow::Owned(Details { members: self[junction].members.clone(), ..Details::at(self[junction].span) })
            }
            Item::Marking(marking) => Cow::Owned(Details::at(self[marking].span)),
        }
    }

    /// The signals that govern a lane or that a map object is part of; a signal's is itself.
    pub fn signals_of(&self, item: Item) -> impl Iterator<Item = SignalId> {
        self.signal_ids().filter(move |signal| match item {
            Item::Lane(lane) => self[*signal].lanes.contains(&lane),
            Item::Object(_) => self[*signal].details.members.iter().any(|(_, member)| *member == item),
            Item::Signal(own) => own == *signal,
            Item::Road(_) | Item::Junction(_) | Item::Marking(_) => false,
        })
    }

    /// The lanes that an item other than a lane rules over.
    pub fn governed_lanes(&self, item: Item) -> Vec<LaneId> {
        let signals = self.signals_of(item).filter(|_| !matches!(item, Item::Lane(_)));
        let mut lanes: Vec<_> = signals.flat_map(|signal| self[signal].lanes.iter().copied()).collect();
        lanes.sort();
        lanes.dedup();
        lanes
    }
}
