use std::collections::HashMap;

use csv::{Reader, ReaderBuilder, StringRecord, Trim};

use crate::{Source, Span, table_header::TableHeader};

/// A title or a comment may stand above the header.
const ROWS_SEARCHED_FOR_HEADER: usize = 10;
/// Any number of rows can refer to one row, which is then read each time.
const MAX_ROW_BYTES: usize = 10_000;
/// This separates the fields of a row that had quotes.
const FIELD_END: char = '\0';
const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// Parses a finite number, written with a decimal point or comma.
pub fn parse_number(text: &str) -> Option<f64> {
    let number = text.parse().or_else(|_| text.replacen(',', ".", 1).parse());
    number.ok().filter(|number: &f64| number.is_finite())
}

/// CSV as spreadsheets save it: with commas, semicolons or tabs, empty rows, and a header in any letter case.
pub struct Table<'a> {
    source: &'a Source,
    header: TableHeader,
    /// Rows are split when they are read, since a record for each takes ten times the size of the file.
    rows: Vec<Span>,
    /// These are the fields of the rows that have quotes, by index.
    unquoted: HashMap<usize, Box<str>>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table<'a>,
    index: usize,
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All).from_reader(text.as_bytes())
}

/// Reads the next row that is not empty. Returns false at the end, since nothing else can go wrong with valid text in
/// memory.
fn read_row(reader: &mut Reader<&[u8]>, record: &mut StringRecord) -> bool {
    while reader.read_record(record).unwrap_or(false) {
        if !record.as_slice().is_empty() {
            return true;
        }
    }
    false
}

/// Text that is split at ASCII characters stays valid.
fn trimmed(field: &[u8]) -> &str {
    str::from_utf8(field).unwrap_or_default().trim()
}

fn column(names: impl IntoIterator<Item: AsRef<str>>, name: &str) -> Option<usize> {
    names.into_iter().position(|column| column.as_ref().eq_ignore_ascii_case(name))
}

impl<'a> Table<'a> {
    /// Reads one of a source's files. Returns `None` if no header has the `required` columns.
    pub fn parse(source: &'a Source, file: Span, required: &[&str]) -> Option<Self> {
        let (text, mut record) = (source.slice(file), StringRecord::new());
        let (separator, mut reader) = b",;\t".iter().find_map(|&separator| {
            let mut reader = reader(text, separator);
            let is_header = |_| {
                read_row(&mut reader, &mut record)
                    && record.as_slice().len() + record.len() <= MAX_ROW_BYTES
                    && required.iter().all(|name| column(&record, name).is_some())
            };
            (0..ROWS_SEARCHED_FOR_HEADER).any(is_header).then_some((separator, reader))
        })?;
        let header = TableHeader { file, separator, names: record.iter().map(Into::into).collect() };
        source.table_headers().push(header.clone());
        let (mut rows, mut unquoted) = (Vec::new(), HashMap::new());
        while read_row(&mut reader, &mut record) {
            // The reader counts the line ends before a record as its start.
            let read = text[record.position()?.byte() as usize..reader.position().byte() as usize]
                .trim_start_matches(LINE_ENDS);
            let (start, row) =
                (file.start + reader.position().byte() as u32 - read.len() as u32, read.trim_end_matches(LINE_ENDS));
            if row.contains('"') {
                let fields: Vec<_> = record.iter().map(|field| field.replace(FIELD_END, "\u{fffd}")).collect();
                unquoted.insert(rows.len(), fields.join(&FIELD_END.to_string()).into());
            }
            rows.push(Span { start, end: start + row.len() as u32 });
        }
        Some(Self { source, header, rows, unquoted })
    }

    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.header.names.iter().map(String::as_str)
    }

    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        (index < self.rows.len()).then_some(Row { table: self, index })
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.rows.len()).map(|index| Row { table: self, index })
    }
}

/// Returns the fields of the row at a span, each with its column's name, or `None` if the span is in no table.
pub(crate) fn fields_at(source: &Source, span: Span) -> Option<Vec<(String, String)>> {
    let (headers, mut record) = (source.table_headers(), StringRecord::new());
    let TableHeader { file, separator, names } = headers.iter().find(|header| header.file.holds(span))?;
    let row = source.bytes(span.start as usize..(file.end as usize).min(span.start as usize + 2 * MAX_ROW_BYTES));
    read_row(&mut reader(&String::from_utf8_lossy(&row), *separator), &mut record);
    Some(names.iter().zip(&record).map(|(name, field)| (name.to_owned(), field.to_owned())).collect())
}

impl<'a> Row<'a> {
    fn untrimmed_fields(self) -> impl Iterator<Item = &'a [u8]> {
        let Table { source, header, rows, unquoted } = self.table;
        let (text, separator) = match unquoted.get(&self.index) {
            Some(text) => (&**text, FIELD_END as u8),
            None => (source.slice(rows[self.index]), header.separator),
        };
        text.as_bytes().split(move |byte| *byte == separator)
    }

    /// Returns the fields in the order of [`Table::columns`].
    pub fn fields(self) -> impl Iterator<Item = &'a str> {
        self.untrimmed_fields().map(trimmed)
    }

    /// Returns a field, or an empty string if there is no such field.
    pub fn text(self, name: &str) -> &'a str {
        let column = column(&self.table.header.names, name);
        column.and_then(|column| self.untrimmed_fields().nth(column)).map_or("", trimmed)
    }

    pub fn number(self, name: &str) -> Option<f64> {
        parse_number(self.text(name))
    }

    /// Returns why the fields cannot be told apart, if so.
    pub fn fault(self) -> Option<&'static str> {
        if self.table.rows[self.index].byte_count() > MAX_ROW_BYTES {
            return Some("the row is over the limit of 10,000 bytes; is a quote left open?");
        }
        let has_surplus =
            self.untrimmed_fields().skip(self.table.header.names.len()).any(|field| !trimmed(field).is_empty());
        has_surplus.then_some("there are more fields than in the header; is a decimal comma unquoted?")
    }

    pub fn span(self) -> Span {
        let start = self.table.rows[self.index].start;
        Span { start, end: start }
    }
}
