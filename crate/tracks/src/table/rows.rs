//! Splits a stream of text into rows and fields. A quote that is left open costs only its own line.

use std::{
    collections::VecDeque,
    io::{self, BufRead, ErrorKind},
};

use csv_core::{ReadRecordResult, ReaderBuilder};

/// A row of esmini's log has 300 bytes for each road user.
const MAX_LINE_BYTES: usize = 16 << 20;
/// A quoted field may run over so many lines.
const MAX_LINES_IN_ROW: usize = 20;

#[derive(Clone, Default)]
pub struct Row {
    pub line: usize,
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Row {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// A field that the row lacks is empty.
    pub fn bytes(&self, index: usize) -> &[u8] {
        let Some(end) = self.ends.get(index) else { return &[] };
        self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..*end].trim_ascii()
    }

    pub fn text(&self, index: usize) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(index))
    }

    /// Tells whether all fields from an index on are empty.
    pub fn is_empty_from(&self, first: usize) -> bool {
        (first..self.len()).all(|index| self.bytes(index).is_empty())
    }
}

pub struct Rows<R> {
    input: R,
    splitter: csv_core::Reader,
    /// These lines were read in search of a closing quote.
    ahead: VecDeque<Vec<u8>>,
    text: Vec<u8>,
    line: usize,
    is_after_return: bool,
}

fn has_open_quote(line: &[u8]) -> bool {
    memchr::memchr_iter(b'"', line).count() % 2 == 1
}

impl<R: BufRead> Rows<R> {
    pub fn new(input: R, separator: u8) -> Self {
        let splitter = ReaderBuilder::new().delimiter(separator).build();
        Self { input, splitter, ahead: VecDeque::new(), text: Vec::new(), line: 0, is_after_return: false }
    }

    /// Appends a line without its end, which may be of any kind. Returns false at the end of the input.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        if std::mem::take(&mut self.is_after_return) && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        while line.len() <= MAX_LINE_BYTES {
            let buffer = self.input.fill_buf()?;
            let end = memchr::memchr2(b'\r', b'\n', buffer);
            line.extend(&buffer[..end.unwrap_or(buffer.len())]);
            self.is_after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let count = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(count);
            if end.is_some() || count == 0 {
                return Ok(end.is_some() || !line.is_empty());
            }
        }
        Err(io::Error::new(ErrorKind::InvalidData, format!("line {} is over 16 MiB long", self.line + 1)))
    }

    fn split(&mut self, text: &[u8], row: &mut Row) {
        row.bytes.resize(text.len() + 1, 0);
        row.ends.resize(text.len() + 2, 0);
        self.splitter.reset();
        let (result, _, written, ended) = self.splitter.read_record(text, &mut row.bytes, &mut row.ends);
        let last = match result {
            ReadRecordResult::InputEmpty => {
                self.splitter.read_record(&[], &mut row.bytes[written..], &mut row.ends[ended..]).3
            }
            _ => 0,
        };
        row.ends.truncate(ended + last);
    }

    /// Joins the next lines to one with an open quote, if they close it and then make a row of the right width.
    fn join(&mut self, first: &[u8], width: usize, row: &mut Row) -> io::Result<bool> {
        let mut text = first.to_vec();
        for index in 0..MAX_LINES_IN_ROW {
            let mut line = Vec::new();
            if index == self.ahead.len() && self.read_line(&mut line)? {
                self.ahead.push_back(line);
            }
            let Some(line) = self.ahead.get(index) else { break };
            text.extend([b"\n", &line[..]].concat());
            if has_open_quote(line) {
                self.split(&text, row);
                if row.len() != width {
                    break;
                }
                self.ahead.drain(..=index);
                self.line += index + 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads the next row that is not empty, and returns false at the end. The header has `width` fields.
    pub fn read(&mut self, width: usize, row: &mut Row) -> io::Result<bool> {
        let mut text = std::mem::take(&mut self.text);
        loop {
            text.clear();
            if let Some(line) = self.ahead.pop_front() {
                text = line;
            } else if !self.read_line(&mut text)? {
                return Ok(false);
            }
            self.line += 1;
            row.line = self.line;
            self.split(&text, row);
            let is_open = has_open_quote(&text) && !text.ends_with(b"\"");
            if is_open && !self.join(&text, width, row)? {
                self.split(&text, row);
            }
            if !row.is_empty_from(0) {
                self.text = text;
                return Ok(true);
            }
        }
    }
}
