//! How the file differs from the network.

use std::collections::{BTreeMap, BTreeSet};

use roadlens_network::{DirectedLane, LaneId, ObjectId, SignalId};

#[derive(Debug, Default)]
pub struct Losses {
    /// These lanes have no length or no width, and no link, and are left out.
    pub without_area: Vec<LaneId>,
    /// These lanes are crosswalks, and have become objects.
    pub crosswalks: Vec<LaneId>,
    pub lost_links: BTreeSet<[DirectedLane; 2]>,
    /// These pairs of lanes meet head to head or tail to tail, so that nobody could take their link.
    pub unusable_links: BTreeSet<[LaneId; 2]>,
    pub lost_changes: BTreeSet<[DirectedLane; 2]>,
    /// These lane changes stay possible, but not all along.
    pub shortened_changes: BTreeSet<[DirectedLane; 2]>,
    /// Several connecting roads have a part of each of these lanes.
    pub copied: BTreeSet<LaneId>,
    /// An edge of each lane lies this many metres from its place, which is over the tolerance.
    pub moved: BTreeMap<LaneId, f64>,
    /// Each lane has a centre line of its own, which lies this many metres from the middle between its new edges.
    pub off_centre: BTreeMap<LaneId, f64>,
    /// A corner of each lane has moved this many metres along its edge, into or out of the lane that it is linked to.
    pub squared: BTreeMap<LaneId, f64>,
    /// Each lane has an end with no link that is slanted by this many metres, and has become a part of an edge.
    pub tapered: BTreeMap<LaneId, f64>,
    pub with_other_kind: BTreeSet<LaneId>,
    pub with_other_users: BTreeSet<LaneId>,
    /// These lanes have an advised speed, "no limit", or limits that differ by user or by direction.
    pub with_other_limit: BTreeSet<LaneId>,
    pub without_limit: BTreeSet<LaneId>,
    /// These lanes have over two lines on an edge, or lines that differ in colour or width.
    pub with_other_paint: BTreeSet<LaneId>,
    /// These lanes give way to a lane that is in no junction with them.
    pub without_priority: BTreeSet<LaneId>,
    /// These rules have no light or sign of their own, and are given one.
    pub added_heads: BTreeSet<SignalId>,
    /// These lights and signs govern no lane, and have no type so that they will not.
    pub untyped_heads: BTreeSet<ObjectId>,
    /// These lights and signs have no height in the map, and get the usual one.
    pub raised_heads: BTreeSet<ObjectId>,
    /// Each rule takes effect this many metres before or after its place, which is over the tolerance.
    pub moved_rules: BTreeMap<SignalId, f64>,
    pub signals: Vec<SignalId>,
    pub objects: Vec<ObjectId>,
    /// The georeference is off by this many metres at the map's corners, which is over the tolerance.
    pub georeference_error: Option<f64>,
}

/// Keeps the greatest distance of each item.
pub fn add_distance<Id: Ord>(distances: &mut BTreeMap<Id, f64>, id: Id, distance: f64) {
    let known = distances.entry(id).or_default();
    *known = known.max(distance);
}
