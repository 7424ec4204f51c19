//! Decodes a message by the schema that came with it, so that every release of Autoware is read alike.
//!
//! The schema library's own decoder drops the names of fields, refuses big-endian data, and has no limit on depth.

use mcapdecode_ros2_common::{PrimitiveType, ResolvedSchema, ResolvedType, Ros2Error};
use rustc_hash::FxHashMap;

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

/// The library refuses `typedef`, by which ROS 2 names every array. This writes such types out, one line at a time.
fn without_typedefs(idl: &str) -> String {
    let (mut known, mut text) = (FxHashMap::<&str, (&str, &str)>::default(), String::new());
    for line in idl.lines().map(str::trim) {
        let (is_typedef, declaration) = line.strip_prefix("typedef ").map_or((false, line), |rest| (true, rest));
        let (kind, name) = declaration.split(';').next().and_then(|it| it.trim().rsplit_once(' ')).unwrap_or_default();
        let (name, own_length) = name.split_at(name.find('[').unwrap_or(name.len()));
        match known.get(kind.trim()).copied() {
            meaning if is_typedef => {
                let (kind, length) = meaning.unwrap_or((kind, ""));
                known.insert(name, (kind, length.max(own_length)));
            }
            Some((kind, length)) => text += &format!("{kind} {name}{length}{own_length};\n"),
            None => text.extend([line, "\n"]),
        }
    }
    text
}

impl Schema {
    /// The encoding is `ros2idl`, or else taken for `ros2msg`.
    pub fn parse(type_name: &str, encoding: &str, text: &str) -> Result<Self, Ros2Error> {
        match encoding {
            "ros2idl" => mcapdecode_ros2idl::resolve_schema(type_name, &without_typedefs(text)).map(Self),
            _ => mcapdecode_ros2msg::resolve_schema(type_name, text).map(Self),
        }
    }

    pub fn decode<'a>(&'a self, bytes: &'a [u8]) -> Option<Value<'a>> {
        let ([0, order @ (0 | 1), ..], body) = bytes.split_at_checked(HEADER_BYTES)? else { return None };
        Cdr { schema: &self.0, body, at: 0, is_big_endian: *order == 0 }.record(&self.0.root, 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn idl(body: &str) -> Schema {
        let text = format!("{}\nIDL: a/msg/B\nmodule a {{ module msg {{\n{body}\n}}; }};", "=".repeat(80));
        Schema::parse("a/msg/B", "ros2idl", &text).unwrap()
    }

    #[test]
    fn an_array_may_be_named_by_typedefs() {
        let schema = idl("typedef uint16 word;\ntypedef word word__2[2];\nstruct B {\nuint8 first;\nword__2 pair;\n};");
        let message = schema.decode(&[0, 1, 0, 0, 7, 0, 1, 0, 2, 1]).unwrap();
        assert_eq!(message["pair"].items().iter().filter_map(Value::number).collect::<Vec<_>>(), [1.0, 258.0]);
    }

    #[test]
    fn a_type_that_holds_itself_or_a_list_beyond_the_data_is_refused() {
        assert!(idl("struct B { a::msg::B inner; };").decode(&[0, 1, 0, 0, 0]).is_none());
        assert!(idl("struct B { sequence<double> list; };").decode(&[0, 1, 0, 0, 255, 255, 255, 255]).is_none());
    }
}
