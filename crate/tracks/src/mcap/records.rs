//! Reads the messages and attachments of an MCAP file in order, without its index, so that a cut file works too.

use std::{
    borrow::Cow,
    io::{self, ErrorKind, Read},
};

use mcap::{
    McapError, parse_record,
    read::LinearReader as RecordsInMemory,
    records::{ChunkHeader, Record, SchemaHeader},
    sans_io::{LinearReadEvent, LinearReader, LinearReaderOptions},
};
use roadlens_ros::MessageReader;
use rustc_hash::FxHashMap;

use crate::file_kind::Input;

/// This bounds a record, and a chunk once it is unpacked.
const MAX_RECORD_BYTES: usize = 1 << 30;
const BYTES_AT_ONCE: usize = 1 << 20;

pub struct Channel {
    pub topic: String,
    pub schema: String,
    /// A ROS 2 type that is read has one.
    pub reader: Option<MessageReader>,
}

pub enum Entry<'a> {
    Message {
        channel: &'a Channel,
        seconds: f64,
        data: &'a [u8],
    },
    Attachment {
        name: &'a str,
        data: &'a [u8],
    },
    /// A chunk or record is damaged, and the file goes on after it.
    Fault(String),
}

#[derive(Default)]
struct Channels {
    schemas: FxHashMap<u16, (SchemaHeader, String)>,
    channels: FxHashMap<u16, Channel>,
}

pub struct McapRecords {
    input: Input,
    reader: LinearReader,
    known: Channels,
}

fn unpacked<'a>(header: &ChunkHeader, data: &'a [u8]) -> io::Result<Cow<'a, [u8]>> {
    let decoder: Box<dyn Read> = match header.compression.as_str() {
        "" => return Ok(data.into()),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(data).map_err(io::Error::other)?),
        "lz4" => Box::new(lz4_flex::frame::FrameDecoder::new(data)),
        other => return Err(io::Error::other(format!("its compression \"{other}\" is not known"))),
    };
    let mut records = Vec::new();
    decoder.take(header.uncompressed_size.min(MAX_RECORD_BYTES as u64)).read_to_end(&mut records)?;
    Ok(records.into())
}

impl Channels {
    fn take(&mut self, record: Result<Record, McapError>, visit: &mut dyn FnMut(Entry)) {
        match record {
            Ok(Record::Schema { header, data }) => {
                drop(self.schemas.insert(header.id, (header, String::from_utf8_lossy(&data).into())))
            }
            Ok(Record::Channel(channel)) => {
                let known = self.schemas.get(&channel.schema_id);
                let reader = known.and_then(|(header, text)| MessageReader::new(&header.name, &header.encoding, text));
                let schema = known.map(|(header, _)| header.name.clone()).unwrap_or_default();
                self.channels.insert(channel.id, Channel { topic: channel.topic, schema, reader });
            }
            Ok(Record::Message { header, data }) => {
                if let Some(channel) = self.channels.get(&header.channel_id) {
                    visit(Entry::Message { channel, seconds: header.log_time as f64 / 1e9, data: &data });
                }
            }
            Ok(Record::Attachment { header, data, .. }) => visit(Entry::Attachment { name: &header.name, data: &data }),
            Ok(_) => {}
            Err(error) => visit(Entry::Fault(format!("a record is damaged ({error})"))),
        }
    }

    fn take_chunk(&mut self, header: &ChunkHeader, data: &[u8], visit: &mut dyn FnMut(Entry)) {
        let fault = |cause: &dyn std::fmt::Display| {
            Entry::Fault(format!("the chunk at {:.3} s is damaged ({cause})", header.message_start_time as f64 / 1e9))
        };
        let records = match unpacked(header, data) {
            Ok(records) => records,
            Err(error) => return visit(fault(&error)),
        };
        let mut checksum = flate2::Crc::new();
        checksum.update(&records);
        if header.uncompressed_crc != 0 && header.uncompressed_crc != checksum.sum() {
            return visit(fault(&"its checksum is wrong"));
        }
        for record in RecordsInMemory::sans_magic(&records) {
            let is_damaged = record.is_err();
            self.take(record, visit);
            if is_damaged {
                return;
            }
        }
    }
}

impl McapRecords {
    pub fn new(input: Input) -> Self {
        let options = LinearReaderOptions::default().with_emit_chunks(true).with_record_length_limit(MAX_RECORD_BYTES);
        Self { input, reader: LinearReader::new_with_options(options), known: Channels::default() }
    }

    /// Visits what the next record holds, and returns false at the end.
    pub fn read_on(&mut self, visit: &mut dyn FnMut(Entry)) -> io::Result<bool> {
        let Some(event) = self.reader.next_event() else { return Ok(false) };
        match event.map_err(|error| io::Error::new(ErrorKind::InvalidData, error.to_string()))? {
            LinearReadEvent::ReadRequest(_) => {
                let count = self.input.read(self.reader.insert(BYTES_AT_ONCE))?;
                self.reader.notify_read(count);
            }
            LinearReadEvent::Record { opcode, data } => match parse_record(opcode, data) {
                Ok(Record::Chunk { header, data }) => self.known.take_chunk(&header, &data, visit),
                record => self.known.take(record, visit),
            },
        }
        Ok(true)
    }
}
