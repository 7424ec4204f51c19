//! The requests of the live link to ROS 2.

use std::collections::{HashMap, hash_map::Entry};

use roadlens_ros::{FrameChange, FrameTree, MessageReader, RosError};
use serde::{Deserialize, Serialize};

use crate::protocol::{RequestError, values::Bytes};

#[derive(Clone, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MessageType {
    name: String,
    encoding: String,
    schema: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum PlacedObservation {
    Tile(Option<Bytes>),
    /// No transform leads to this frame.
    Unplaced(String),
}

#[derive(Default)]
pub struct Listener {
    readers: HashMap<MessageType, MessageReader>,
    frames: FrameTree,
}

fn reader(
    readers: &mut HashMap<MessageType, MessageReader>,
    kind: MessageType,
) -> Result<&MessageReader, RequestError> {
    Ok(match readers.entry(kind) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => {
            let MessageType { name, encoding, schema } = entry.key();
            let reader = MessageReader::new(name, encoding, schema).ok_or(RosError::UnreadableMessage)?;
            entry.insert(reader)
        }
    })
}

impl Listener {
    /// A damaged message is reported after all have been read.
    pub fn add_transforms(&mut self, kind: MessageType, messages: &[Bytes]) -> Result<(), RequestError> {
        let reader = reader(&mut self.readers, kind)?;
        let faults = messages.iter().filter_map(|message| reader.read(&message.0, &mut self.frames).err());
        faults.last().map_or(Ok(()), |error| Err(error.into()))
    }

    pub fn place_observation(
        &mut self,
        kind: MessageType,
        data: &[u8],
        root: &str,
        change: &FrameChange,
    ) -> Result<PlacedObservation, RequestError> {
        let Some(incoming) = reader(&mut self.readers, kind)?.read(data, &mut self.frames)? else {
            return Ok(PlacedObservation::Tile(None));
        };
        Ok(match self.frames.placement(root, &incoming.frame, incoming.seconds) {
            Some(frame) => PlacedObservation::Tile(incoming.observation.tile(change, frame)?.map(Into::into)),
            None => PlacedObservation::Unplaced(incoming.frame),
        })
    }
}
