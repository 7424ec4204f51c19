//! Writes a binary map out in protobuf's text format, which loses no digit.

use std::fmt::Write;

use prost::encoding::decode_varint;
use roadlens_source::{Findings, MAX_INPUT_BYTES, NameCounts, ReadError, Span, over_limit};

use super::schema::{Field, MAP, Type, enum_name};
use crate::rules;

enum Value<'a> {
    Varint(u64),
    Fixed(&'a [u8]),
    /// The bytes come with the count of those that the file lacks.
    Delimited(&'a [u8], u64),
}

fn next_field<'a>(bytes: &mut &'a [u8]) -> Option<(u64, Value<'a>)> {
    let key = decode_varint(bytes).ok().filter(|key| key >> 3 > 0)?;
    let value = match key & 7 {
        0 => Value::Varint(decode_varint(bytes).ok()?),
        1 => Value::Fixed(bytes.split_off(..8)?),
        5 => Value::Fixed(bytes.split_off(..4)?),
        2 => {
            let length = decode_varint(bytes).ok()?;
            let present = length.min(bytes.len() as u64);
            Value::Delimited(bytes.split_off(..present as usize)?, length - present)
        }
        _ => return None,
    };
    Some((key >> 3, value))
}

/// Tells a routing graph from a map, by the first record with an id. Gives nothing for any other file.
pub fn is_routing_graph(mut start: &[u8]) -> Option<bool> {
    loop {
        let (number @ 1..=16, Value::Delimited(mut record, _)) = next_field(&mut start)? else { return None };
        let Some((1, Value::Delimited(mut id, 0))) = next_field(&mut record).filter(|_| number > 1) else { continue };
        // A node of the graph has its id as plain text, and then its length.
        if number == 3 && matches!(next_field(&mut record), Some((2, Value::Fixed(_)))) {
            return Some(true);
        }
        if matches!(next_field(&mut id), Some((1, Value::Delimited(_, 0)))) && id.is_empty() {
            return Some(false);
        }
    }
}

fn find(fields: &'static [Field], number: u64) -> Option<&'static Field> {
    fields.iter().find(|field| u64::from(field.0) == number)
}

struct Writer<'a> {
    text: String,
    unread: &'a mut NameCounts,
}

/// Fields that the schema lacks are counted in `unread`.
pub fn to_text(whole: &[u8], unread: &mut NameCounts, findings: &Findings) -> Result<String, ReadError> {
    let (mut writer, mut rest) = (Writer { text: String::new(), unread }, whole);
    while !rest.is_empty() {
        let (offset, start) = (whole.len() - rest.len(), writer.text.len());
        let refusal = |cause: String| Err(ReadError::new(cause).under(rules::DAMAGED));
        let Some((number, value)) = next_field(&mut rest) else {
            // A key and a length take up to 11 bytes.
            let fault = if whole.len() - offset <= 11 { "cut off" } else { "damaged, or no Apollo map," };
            return refusal(format!("it is {fault} at byte {offset}"));
        };
        let name = find(MAP, number).map_or("record", |field| field.1);
        if let Value::Delimited(_, lacking @ 1..) = value {
            return refusal(format!("it is cut off: the {name} at byte {offset} lacks its last {lacking} bytes"));
        }
        if writer.field("map", MAP, (number, value), Some(0)).is_none() {
            let message = format!("the {name} at byte {offset} is damaged, and is left out");
            writer.text.truncate(start);
            _ = write!(writer.text, "\n# {message}");
            let span = Span { start: start as u32, end: writer.text.len() as u32 - 1 };
            findings.error(span, rules::DAMAGED, message);
        }
        if writer.text.len() > MAX_INPUT_BYTES {
            return Err(over_limit(MAX_INPUT_BYTES >> 30, "GiB as text"));
        }
    }
    // Each field starts with a line feed.
    writer.text.push('\n');
    writer.text.remove(0);
    Ok(writer.text)
}

impl Writer<'_> {
    /// A field has a line of its own where it has a depth.
    fn start(&mut self, depth: Option<usize>, text: &str) {
        self.text.push(if depth.is_some() { '\n' } else { ' ' });
        (0..depth.unwrap_or(0)).for_each(|_| self.text.push_str("  "));
        self.text.push_str(text);
    }

    /// Gives nothing where the bytes are not well formed.
    fn field(
        &mut self,
        parent: &str,
        fields: &'static [Field],
        (number, value): (u64, Value),
        depth: Option<usize>,
    ) -> Option<()> {
        match (find(fields, number), value) {
            (_, Value::Delimited(_, 1..)) => return None,
            (Some(&Field(_, name, Type::Message(inner))), Value::Delimited(mut bytes, _)) => {
                let is_nested = inner.iter().any(|field| matches!(field.2, Type::Message(_)));
                let depth_inside = depth.filter(|_| is_nested).map(|depth| depth + 1);
                self.start(depth, name);
                self.text.push_str(" {");
                while !bytes.is_empty() && self.text.len() <= MAX_INPUT_BYTES {
                    self.field(name, inner, next_field(&mut bytes)?, depth_inside)?;
                }
                self.start(depth.filter(|_| is_nested), "}");
            }
            (Some(&Field(_, name, Type::Double)), Value::Fixed(bytes)) if bytes.len() == 8 => {
                self.start(depth, name);
                // The debug form has an exponent where the plain one would have hundreds of digits.
                _ = write!(self.text, ": {:?}", f64::from_le_bytes(bytes.try_into().ok()?));
            }
            (Some(&Field(_, name, Type::Bool)), Value::Varint(value)) => {
                self.start(depth, name);
                _ = write!(self.text, ": {}", value != 0);
            }
            (Some(&Field(_, name, Type::Text)), Value::Delimited(bytes, _)) => {
                self.start(depth, name);
                self.quote(bytes);
            }
            (Some(&Field(_, name, Type::Enum(names))), Value::Varint(value)) => {
                self.start(depth, name);
                _ = match value.try_into().ok().and_then(|value| enum_name(names, value)) {
                    Some(word) => write!(self.text, ": {word}"),
                    None => write!(self.text, ": {}", value as i64),
                };
            }
            (Some(Field(_, _, Type::Enum(_))), Value::Delimited(mut packed, _)) => {
                while !packed.is_empty() && self.text.len() <= MAX_INPUT_BYTES {
                    self.field(parent, fields, (number, Value::Varint(decode_varint(&mut packed).ok()?)), depth)?;
                }
            }
            _ => self.unread.add(&format!("field {number} of {parent}"), 1),
        }
        Some(())
    }

    fn quote(&mut self, bytes: &[u8]) {
        self.text.push_str(": \"");
        for chunk in bytes.utf8_chunks() {
            for character in chunk.valid().chars() {
                _ = match character {
                    '"' | '\\' => write!(self.text, "\\{character}"),
                    '\0'..' ' | '\x7f' => write!(self.text, "\\x{:02x}", character as u8),
                    _ => self.text.write_char(character),
                };
            }
            chunk.invalid().iter().for_each(|byte| _ = write!(self.text, "\\x{byte:02x}"));
        }
        self.text.push('"');
    }
}
