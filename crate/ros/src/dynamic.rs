//! Decodes a message by the schema that came with it, so that every release of Autoware is read alike.
//!
//! The schema library's own decoder drops the names of fields, refuses big-endian data, and has no limit on depth.

use mcapdecode_ros2_common::{PrimitiveType, ResolvedSchema, ResolvedType, Ros2Error};

const MAX_DEPTH: usize = 24;
const HEADER_BYTES: usize = 4;

pub struct Schema(ResolvedSchema);

pub enum Value<'a> {
    Absent,
    Number(f64),
    /// This is a text, or a list of bytes.
    Bytes(&'a [u8]),
    List(Vec<Value<'a>>),
    Record(Vec<(&'a str, Value<'a>)>),
}

impl<'a> Value<'a> {
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Record(fields) = self else { return None };
        fields.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn numbers<const N: usize>(&self, names: [&str; N]) -> Option<[f64; N]> {
        let numbers = names.map(|name| self[name].number());
        numbers.iter().all(Option::is_some).then(|| numbers.map(Option::unwrap_or_default))
    }

    pub fn bytes(&self) -> &'a [u8] {
        if let Self::Bytes(bytes) = self { bytes } else { &[] }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }
}

impl std::ops::Index<&str> for Value<'_> {
    type Output = Self;

    fn index(&self, name: &str) -> &Self {
        self.get(name).unwrap_or(&Self::Absent)
    }
}

struct Cdr<'a> {
    schema: &'a ResolvedSchema,
    body: &'a [u8],
    at: usize,
    is_big_endian: bool,
}

impl<'a> Cdr<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        let bytes = self.body.get(self.at..)?.get(..count)?;
        self.at += count;
        Some(bytes)
    }

    /// Gives the bytes of a number, the lowest first.
    fn word<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.at = self.at.next_multiple_of(N);
        let mut bytes = *self.take(N)?.first_chunk()?;
        if self.is_big_endian {
            bytes.reverse();
        }
        Some(bytes)
    }

    fn length(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.word()?) as usize)
    }

    fn number(&mut self, kind: &PrimitiveType) -> Option<f64> {
        Some(match kind {
            PrimitiveType::Bool | PrimitiveType::U8 | PrimitiveType::Octet => u8::from_le_bytes(self.word()?).into(),
            PrimitiveType::I8 => i8::from_le_bytes(self.word()?).into(),
            PrimitiveType::U16 => u16::from_le_bytes(self.word()?).into(),
            PrimitiveType::I16 => i16::from_le_bytes(self.word()?).into(),
            PrimitiveType::U32 => u32::from_le_bytes(self.word()?).into(),
            PrimitiveType::I32 => i32::from_le_bytes(self.word()?).into(),
            PrimitiveType::U64 => u64::from_le_bytes(self.word()?) as f64,
            PrimitiveType::I64 => i64::from_le_bytes(self.word()?) as f64,
            PrimitiveType::F32 => f32::from_le_bytes(self.word()?).into(),
            PrimitiveType::F64 => f64::from_le_bytes(self.word()?),
            PrimitiveType::String | PrimitiveType::WString => return None,
        })
    }

    fn list(&mut self, kind: &'a ResolvedType, count: usize, depth: usize) -> Option<Value<'a>> {
        if matches!(kind, ResolvedType::Primitive(PrimitiveType::U8 | PrimitiveType::Octet)) {
            return self.take(count).map(Value::Bytes);
        }
        (0..count).map(|_| self.value(kind, depth)).collect::<Option<_>>().map(Value::List)
    }

    fn record(&mut self, name: &[String], depth: usize) -> Option<Value<'a>> {
        let (start, mut fields) = (self.at, Vec::new());
        for field in &self.schema.structs.get(name).filter(|_| depth < MAX_DEPTH)?.fields {
            let value = match field.fixed_len {
                Some(count) => self.list(&field.ty, count, depth + 1),
                None => self.value(&field.ty, depth + 1),
            };
            fields.push((field.name.as_str(), value?));
        }
        // A record without fields is sent as one byte. So every value takes some, and the work is bounded.
        self.take(usize::from(self.at == start)).map(|_| Value::Record(fields))
    }

    fn value(&mut self, kind: &'a ResolvedType, depth: usize) -> Option<Value<'a>> {
        match kind {
            ResolvedType::Primitive(PrimitiveType::String) | ResolvedType::BoundedString(_) => {
                let text = self.length().and_then(|length| self.take(length))?;
                Some(Value::Bytes(text.strip_suffix(b"\0").unwrap_or(text)))
            }
            ResolvedType::Primitive(kind) => self.number(kind).map(Value::Number),
            ResolvedType::Enum(_) => self.number(&PrimitiveType::U32).map(Value::Number),
            ResolvedType::Struct(name) => self.record(name, depth),
            ResolvedType::Sequence { elem, .. } => self.length().and_then(|count| self.list(elem, count, depth)),
            ResolvedType::BoundedWString(_) => None,
        }
    }
}

impl Schema {
    /// The encoding is `ros2idl`, or else taken for `ros2msg`.
    pub fn parse(type_name: &str, encoding: &str, text: &str) -> Result<Self, Ros2Error> {
        let resolve =
            if encoding == "ros2idl" { mcapdecode_ros2idl::resolve_schema } else { mcapdecode_ros2msg::resolve_schema };
        resolve(type_name, text).map(Self)
    }

    pub fn decode<'a>(&'a self, bytes: &'a [u8]) -> Option<Value<'a>> {
        let ([0, order @ (0 | 1), ..], body) = bytes.split_at_checked(HEADER_BYTES)? else { return None };
        Cdr { schema: &self.0, body, at: 0, is_big_endian: *order == 0 }.record(&self.0.root, 0)
    }
}
