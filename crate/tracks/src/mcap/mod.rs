//! MCAP files with OSI messages or ROS 2 poses, paths and objects.

mod detections;
mod records;
mod ros;

use std::io::Read;

use prost::Message;

use self::{
    records::{Channel, Entry, McapRecords},
    ros::RosTopics,
};
use crate::{
    TrackError,
    collector::{Collector, PoseSource},
    file_kind::{FileKind, Input, sniff},
    osi::{OsiType, add_objects, messages::OpenDriveMap},
};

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
    ros: RosTopics,
}

pub struct McapPoses {
    records: McapRecords,
    topics: Topics,
}

impl Topics {
    fn add(&mut self, channel: &Channel, logged: f64, data: &[u8], into: &mut Collector) -> Result<(), TrackError> {
        let Channel { topic, schema, reader } = channel;
        let place = format_args!("{topic} at {logged:.3} s");
        let is_chosen = self.chosen.as_ref().map(|chosen| chosen == topic);
        if let Some(reader) = reader {
            return self.ros.add(topic, reader, data, logged, is_chosen, into);
        }
        if let Some(kind) = OsiType::named(schema).filter(|_| is_chosen != Some(false)) {
            match (kind.decode(data), self.osi.clone()) {
                (Ok(truth), _) if truth.objects.is_empty() => {}
                (_, Some(first)) if first != *topic => {
                    into.fault_once(topic, format_args!("the topic {topic} has OSI objects, as {first} does"));
                }
                (Ok(truth), _) => {
                    self.osi.get_or_insert_with(|| topic.clone());
                    add_objects(truth, Some(logged), place, into)?;
                }
                (Err(_), _) => into.fault(format_args!("{place} is damaged")),
            }
        }
        Ok(())
    }
}

impl McapPoses {
    pub fn new(input: Input, chosen: Option<String>) -> Self {
        Self { records: McapRecords::new(input), topics: Topics { chosen, osi: None, ros: RosTopics::default() } }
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
        });
        // A file that is cut gives all that came before the cut.
        if !matches!(has_more, Ok(true)) {
            self.topics.ros.finish(into)?;
        }
        let has_more = has_more?;
        if !has_more && into.tracks.is_empty() {
            let subject = self.topics.chosen.as_ref().map_or("no topic".into(), |topic| format!("no topic {topic}"));
            into.first_fault.get_or_insert(format!("{subject} has OSI objects, or ROS 2 poses, paths or objects"));
        }
        outcome.map(|()| has_more)
    }
}
