//! MCAP files with OSI messages or ROS 2 poses.

mod records;

use std::io::Read;

use prost::Message;
use roadlens_network::Participant;
use roadlens_ros::{StampedPose, middle_ahead};
use rustc_hash::FxHashSet;

use self::records::{Channel, Entry, McapRecords};
use crate::{
    Pose, Track, TrackError,
    collector::{Collector, PoseSource},
    file_kind::{FileKind, Input, sniff},
    osi::{OsiType, add_objects, messages::OpenDriveMap},
};

/// A pose in any other frame would need the transforms between them.
const MAP_FRAMES: [&str; 3] = ["map", "world", ""];

/// Gives the text of the first OpenDRIVE map in an MCAP file, from a message or an attachment.
pub fn embedded_map(input: impl Read + 'static) -> Option<Vec<u8>> {
    let (FileKind::Mcap, input) = sniff(Box::new(input)).ok()? else { return None };
    let (mut records, mut found) = (McapRecords::new(input), None);
    while found.is_none() {
        let mut visit = |entry: Entry| match entry {
            _ if found.is_some() => {}
            Entry::Message { channel, data, .. } if channel.schema == "osi3.MapAsamOpenDrive" => {
                found = OpenDriveMap::decode(data).ok().map(|map| map.text);
            }
            Entry::Attachment { name, data } if name.to_ascii_lowercase().ends_with(".xodr") => {
                found = Some(data.into());
            }
            _ => {}
        };
        records.read_on(&mut visit).ok().filter(|has_more| *has_more)?;
    }
    found
}

struct Topics {
    chosen: Option<String>,
    /// Several OSI topics mostly hold the same objects, so only the first that has any is read.
    osi: Option<String>,
    /// These topics have had their warning.
    left_out: FxHashSet<String>,
}

pub struct McapPoses {
    records: McapRecords,
    topics: Topics,
}

impl Topics {
    fn leave_out(&mut self, topic: &str, cause: std::fmt::Arguments, into: &mut Collector) {
        if !self.left_out.contains(topic) {
            self.left_out.insert(topic.into());
            into.fault(format_args!("the topic {topic} {cause}"));
        }
    }

    fn add_ros(
        &mut self,
        topic: &str,
        stamped: StampedPose,
        logged: f64,
        into: &mut Collector,
    ) -> Result<(), TrackError> {
        let StampedPose { seconds, frame, placement, speed } = stamped;
        if self.chosen.is_none() && !MAP_FRAMES.contains(&frame.trim_start_matches('/')) {
            self.leave_out(topic, format_args!("is in the frame \"{frame}\", and not in \"map\""), into);
            return Ok(());
        }
        let place = format_args!("{topic} at {logged:.3} s");
        let Some(placement) = into.frames.from_ros.placement(placement) else {
            into.fault(format_args!("{place}: the position lies outside the map's projection"));
            return Ok(());
        };
        let (kind, middle_ahead) = (Some(Participant::Car), middle_ahead(topic));
        let track =
            into.track(topic.as_bytes(), || Track { id: topic.into(), kind, middle_ahead, ..Track::default() })?;
        let (point, z, heading) =
            (placement.position.truncate(), Some(placement.position.z), Some(placement.heading()));
        into.add(Pose { track, time: Some(seconds), point, z, heading, speed }, place);
        Ok(())
    }

    fn add(&mut self, channel: &Channel, logged: f64, data: &[u8], into: &mut Collector) -> Result<(), TrackError> {
        let Channel { topic, schema } = channel;
        let place = format_args!("{topic} at {logged:.3} s");
        if self.chosen.as_ref().is_some_and(|chosen| chosen != topic) {
            return Ok(());
        }
        if let Some(kind) = OsiType::named(schema) {
            match (kind.decode(data), self.osi.clone()) {
                (Ok(truth), _) if truth.objects.is_empty() => {}
                (_, Some(first)) if first != *topic => {
                    self.leave_out(topic, format_args!("has OSI objects, as {first} does"), into);
                }
                (Ok(truth), _) => {
                    self.osi.get_or_insert_with(|| topic.clone());
                    add_objects(truth, Some(logged), place, into)?;
                }
                (Err(_), _) => into.fault(format_args!("{place} is damaged")),
            }
        }
        match StampedPose::decode(schema, data) {
            Some(Ok(stamped)) => self.add_ros(topic, stamped, logged, into)?,
            Some(Err(_)) => into.fault(format_args!("{place} is damaged")),
            None => {}
        }
        Ok(())
    }
}

impl McapPoses {
    pub fn new(input: Input, chosen: Option<String>) -> Self {
        Self { records: McapRecords::new(input), topics: Topics { chosen, osi: None, left_out: FxHashSet::default() } }
    }
}

impl PoseSource for McapPoses {
    fn read_on(&mut self, into: &mut Collector) -> Result<bool, TrackError> {
        let mut outcome = Ok(());
        let has_more = self.records.read_on(&mut |entry| match entry {
            Entry::Message { channel, seconds, data } if outcome.is_ok() => {
                outcome = self.topics.add(channel, seconds, data, into);
            }
            Entry::Fault(cause) => into.fault(cause),
            _ => {}
        })?;
        if !has_more && into.tracks.is_empty() {
            let subject = self.topics.chosen.as_ref().map_or("no topic".into(), |topic| format!("no topic {topic}"));
            into.first_fault.get_or_insert(format!("{subject} has OSI objects, or a ROS 2 Odometry or stamped pose"));
        }
        outcome.map(|()| has_more)
    }
}
