//! The Point Cloud Library's files: text, binary and compressed.

use std::io::{BufRead, Read};

use glam::{DAffine3, DQuat, DVec3};
use roadlens_source::parse_number;
use rustc_hash::FxHashMap;

use crate::{CloudError, CloudPoint, CloudReader, CloudSystem, reader::PointSource};

const MAX_HEADER_BYTES: u64 = 1 << 16;
const MAX_RECORD_BYTES: usize = 1 << 16;
const MAX_UNPACKED_BYTES: usize = 1_500_000_000;
/// LZF packs no better than this.
const MAX_RATIO: usize = 90;
const BYTES_AT_ONCE: usize = 1 << 22;
const INTENSITY_NAMES: [&str; 4] = ["intensity", "i", "reflectivity", "scalar_intensity"];

type Decode = fn(&[u8]) -> f64;

#[derive(Clone, Copy)]
struct Field {
    /// So many bytes, or numbers of a text row, come before it in a point.
    offset: usize,
    column: usize,
    /// This is the size of all its values.
    bytes: usize,
    decode: Decode,
}

enum Encoding {
    Text,
    Binary,
    Compressed,
    /// The values of one field lie together. So many points have been read.
    Unpacked(Vec<u8>, usize),
}

pub struct PcdPoints {
    input: Box<dyn BufRead>,
    encoding: Encoding,
    axes: [Field; 3],
    intensity: Option<Field>,
    record_bytes: usize,
    count: usize,
    viewpoint: DAffine3,
}

fn words(line: &str) -> Vec<String> {
    line.trim_start_matches('\u{feff}').split_whitespace().map(str::to_lowercase).collect()
}

pub fn recognises(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let keys: Vec<_> = text.lines().filter_map(|line| words(line).into_iter().next()).collect();
    ["fields", "size", "type"].iter().all(|key| keys.iter().any(|own| own == key))
}

fn decoder(kind: &str, size: usize) -> Option<Decode> {
    macro_rules! of {
        ($number:ty) => {
            |bytes| bytes.first_chunk().map_or(f64::NAN, |bytes| <$number>::from_le_bytes(*bytes) as f64)
        };
    }
    Some(match (kind, size) {
        ("f", 4) => of!(f32),
        ("f", 8) => of!(f64),
        ("u", 1) => of!(u8),
        ("u", 2) => of!(u16),
        ("u", 4) => of!(u32),
        ("u", 8) => of!(u64),
        ("i", 1) => of!(i8),
        ("i", 2) => of!(i16),
        ("i", 4) => of!(i32),
        ("i", 8) => of!(i64),
        _ => return None,
    })
}

/// Holds the words after each key.
struct Header(FxHashMap<String, Vec<String>>);

impl Header {
    fn read(input: &mut dyn BufRead) -> Result<Self, CloudError> {
        let (mut input, mut entries, mut line) = (input.take(MAX_HEADER_BYTES), FxHashMap::default(), Vec::new());
        while !entries.contains_key("data") {
            line.clear();
            if input.read_until(b'\n', &mut line)? == 0 {
                return Err(CloudError::Header("ends before its DATA line".into()));
            }
            if let [key, values @ ..] = &words(&String::from_utf8_lossy(&line))[..] {
                entries.insert(key.clone(), values.to_vec());
            }
        }
        Ok(Self(entries))
    }

    fn word(&self, key: &str, index: usize) -> Option<&str> {
        Some(self.0.get(key)?.get(index)?)
    }

    fn whole(&self, key: &str, index: usize) -> Option<usize> {
        self.word(key, index)?.parse().ok()
    }

    fn fields(&self) -> Result<Vec<(&str, Field)>, CloudError> {
        let (mut fields, mut offset, mut column) = (Vec::new(), 0, 0);
        while let Some(name) = self.word("fields", fields.len()) {
            let (size, count) =
                (self.whole("size", fields.len()).unwrap_or(0), self.whole("count", fields.len()).unwrap_or(1));
            let decode = self.word("type", fields.len()).and_then(|kind| decoder(kind, size));
            let decode = decode.filter(|_| count <= MAX_RECORD_BYTES && offset <= MAX_RECORD_BYTES);
            let decode = decode
                .ok_or_else(|| CloudError::Header(format!("has no usable SIZE, TYPE and COUNT for \"{name:.30}\"")))?;
            fields.push((name, Field { offset, column, bytes: size * count, decode }));
            (offset, column) = (offset + size * count, column + count);
        }
        Ok(fields)
    }

    /// A single scan is in its sensor's frame, and states the sensor's pose.
    fn viewpoint(&self) -> DAffine3 {
        let [x, y, z, qw, qx, qy, qz] =
            std::array::from_fn(|index| self.word("viewpoint", index).and_then(parse_number).unwrap_or(0.0));
        let rotation = Some(DQuat::from_xyzw(qx, qy, qz, qw).normalize()).filter(|unit| unit.is_finite());
        DAffine3::from_rotation_translation(rotation.unwrap_or_default(), DVec3::new(x, y, z))
    }
}

impl PcdPoints {
    pub fn open(mut input: Box<dyn BufRead>) -> Result<CloudReader, CloudError> {
        let header = Header::read(&mut input)?;
        let fault = |cause: &str| CloudError::Header(cause.into());
        let fields = header.fields()?;
        let record_bytes = fields.iter().map(|(_, field)| field.bytes).sum();
        let field = |name: &str| fields.iter().find(|(own, it)| *own == name && it.bytes > 0).map(|(_, field)| *field);
        let [Some(x), Some(y), Some(z)] = ["x", "y", "z"].map(field) else { return Err(fault("names no x, y and z")) };
        let by_size = || header.whole("width", 0)?.checked_mul(header.whole("height", 0).unwrap_or(1));
        let count = header.whole("points", 0).or_else(by_size).ok_or_else(|| fault("has no number of POINTS"))?;
        let encoding = match header.word("data", 0) {
            Some("ascii") => Encoding::Text,
            Some("binary") => Encoding::Binary,
            Some("binary_compressed") => Encoding::Compressed,
            _ => return Err(fault("has DATA other than ascii, binary or binary_compressed")),
        };
        let (intensity, viewpoint) = (INTENSITY_NAMES.into_iter().find_map(field), header.viewpoint());
        let system = if viewpoint == DAffine3::IDENTITY { CloudSystem::Ros } else { CloudSystem::Unknown };
        let source = Box::new(Self { input, encoding, axes: [x, y, z], intensity, record_bytes, count, viewpoint });
        Ok(CloudReader { source, system, count: count as u64, done: 0 })
    }

    fn point(&self, value: impl Fn(&Field) -> f64) -> CloudPoint {
        let position = self.viewpoint.transform_point3(self.axes.each_ref().map(&value).into());
        CloudPoint { position, intensity: self.intensity.as_ref().map_or(0.0, value) as f32 }
    }

    fn unpack(&mut self) -> Result<Vec<u8>, CloudError> {
        let (mut sizes, mut packed) = ([[0; 4]; 2], Vec::new());
        self.input.read_exact(sizes.as_flattened_mut()).map_err(|_| CloudError::Compressed)?;
        let [packed_size, size] = sizes.map(|bytes| u32::from_le_bytes(bytes) as usize);
        if Some(size) != self.count.checked_mul(self.record_bytes) || packed_size / 2 > size {
            return Err(CloudError::Compressed);
        }
        if size > MAX_UNPACKED_BYTES {
            return Err(CloudError::TooLarge);
        }
        packed.try_reserve_exact(packed_size).map_err(|_| CloudError::TooLarge)?;
        self.input.by_ref().take(packed_size as u64).read_to_end(&mut packed)?;
        let unpacked = (size / MAX_RATIO <= packed.len()).then(|| lzf_rust::decompress_into_vec(&packed, size).ok());
        unpacked.flatten().ok_or(CloudError::Compressed)
    }

    fn read_text(&mut self, count: usize, into: &mut Vec<CloudPoint>) -> Result<(), CloudError> {
        let (mut line, mut numbers) = (Vec::new(), Vec::new());
        while into.len() < count && self.input.by_ref().take(BYTES_AT_ONCE as u64).read_until(b'\n', &mut line)? > 0 {
            let words = str::from_utf8(&line).unwrap_or("?").split_ascii_whitespace();
            numbers.extend(words.map(|word| parse_number(word).unwrap_or(f64::NAN)));
            if !numbers.is_empty() {
                into.push(self.point(|field| numbers.get(field.column).copied().unwrap_or(f64::NAN)));
            }
            line.clear();
            numbers.clear();
        }
        Ok(())
    }

    fn read_binary(&mut self, count: usize, into: &mut Vec<CloudPoint>) -> Result<(), CloudError> {
        let at_once = BYTES_AT_ONCE / self.record_bytes;
        for done in (0..count).step_by(at_once) {
            let mut bytes = Vec::with_capacity(at_once.min(count - done) * self.record_bytes);
            let outcome = self.input.by_ref().take(bytes.capacity() as u64).read_to_end(&mut bytes);
            let records = bytes.chunks_exact(self.record_bytes);
            into.extend(records.map(|record| self.point(|field| (field.decode)(&record[field.offset..]))));
            outcome?;
        }
        Ok(())
    }
}

impl PointSource for PcdPoints {
    fn read(&mut self, count: usize, into: &mut Vec<CloudPoint>) -> Result<(), CloudError> {
        match &mut self.encoding {
            Encoding::Text => return self.read_text(count, into),
            Encoding::Binary => return self.read_binary(count, into),
            Encoding::Compressed => self.encoding = Encoding::Unpacked(self.unpack()?, count),
            Encoding::Unpacked(_, done) => *done += count,
        }
        if let Encoding::Unpacked(bytes, done) = &self.encoding {
            let start = |field: &Field, index: usize| field.offset * self.count + index * field.bytes;
            into.extend(
                (done - count..*done).map(|index| self.point(|field| (field.decode)(&bytes[start(field, index)..]))),
            );
        }
        Ok(())
    }
}
