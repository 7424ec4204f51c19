use std::{
    collections::{BTreeMap, btree_map::Entry},
    io::{Seek, Write},
};

use mcap::{McapResult, WriteOptions, Writer, records::MessageHeader};

use crate::{Message, Topic};

const VERSION: u32 = 2;

/// An MCAP file, as `ros2 bag` writes them.
pub struct Recording<W: Write + Seek> {
    writer: Writer<W>,
    /// Each topic has a channel id and a count of its messages.
    channels: BTreeMap<Topic, (u16, u32)>,
}

impl<W: Write + Seek> Recording<W> {
    pub fn new(out: W) -> McapResult<Self> {
        let writer = WriteOptions::new()
            .profile("ros2")
            .library(format!("Roadlens recording, version {VERSION}"))
            .create(out)?;
        Ok(Self { writer, channels: BTreeMap::new() })
    }

    pub fn add(&mut self, Message { topic, nanoseconds, bytes }: &Message) -> McapResult<()> {
        let (channel_id, sequence) = match self.channels.entry(*topic) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let schema = self.writer.add_schema(&topic.type_name(), "ros2msg", topic.schema().as_bytes())?;
                let metadata = [("offered_qos_profiles".into(), String::new())].into();
                new.insert((self.writer.add_channel(schema, topic.name(), "cdr", &metadata)?, 0))
            }
        };
        *sequence += 1;
        let header = MessageHeader {
            channel_id: *channel_id,
            sequence: *sequence,
            log_time: *nanoseconds,
            publish_time: *nanoseconds,
        };
        self.writer.write_to_known_channel(&header, bytes)
    }

    pub fn finish(mut self) -> McapResult<W> {
        self.writer.finish()?;
        Ok(self.writer.into_inner())
    }
}
