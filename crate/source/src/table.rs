use csv::{Reader, ReaderBuilder, StringRecord, Trim};

use crate::{Source, Span};

/// A title or a comment may stand above the header.
const ROWS_SEARCHED_FOR_HEADER: usize = 10;
/// Any number of rows can name one other, which is then read each time.
const MAX_ROW_BYTES: usize = 10_000;
/// Stands after each field in a [`Table`].
const FIELD_END: char = '\0';

/// A finite number, written with a decimal point or comma.
pub fn parse_number(text: &str) -> Option<f64> {
    let number = text.parse().or_else(|_| text.replacen(',', ".", 1).parse());
    number.ok().filter(|number: &f64| number.is_finite())
}

#[derive(Clone, Debug)]
pub(crate) struct Header {
    file: Span,
    separator: u8,
    names: StringRecord,
}

/// CSV as spreadsheets save it: with commas, semicolons or tabs, empty rows, and a header in any letter case.
pub struct Table {
    header: Header,
    /// The fields of all rows in one text, since a record for each row takes ten times the size of the file.
    fields: String,
    /// Where each row ends in `fields`, and where it starts in the source. A row that is too long has no fields.
    rows: Vec<[u32; 2]>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    index: usize,
}

fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All).from_reader(text.as_bytes())
}

/// Reads the next row that is not empty. False at the end, since valid text in memory leaves nothing else to go wrong.
fn read_row(reader: &mut Reader<&[u8]>, record: &mut StringRecord) -> bool {
    while reader.read_record(record).unwrap_or(false) {
        if !record.as_slice().is_empty() {
            return true;
        }
    }
    false
}

fn is_too_long(record: &StringRecord) -> bool {
    record.as_slice().len() + record.len() > MAX_ROW_BYTES
}

fn column(names: &StringRecord, name: &str) -> Option<usize> {
    names.iter().position(|column| column.eq_ignore_ascii_case(name))
}

impl Table {
    /// Reads one of a source's files. Nothing where no header has the `required` columns.
    pub fn parse(source: &Source, file: Span, required: &[&str]) -> Option<Self> {
        let (text, mut record) = (source.slice(file), StringRecord::new());
        let (separator, mut reader) = b",;\t".iter().find_map(|&separator| {
            let mut reader = reader(text, separator);
            let is_header = |_| {
                read_row(&mut reader, &mut record)
                    && !is_too_long(&record)
                    && required.iter().all(|name| column(&record, name).is_some())
            };
            (0..ROWS_SEARCHED_FOR_HEADER).any(is_header).then_some((separator, reader))
        })?;
        let header = Header { file, separator, names: record.clone() };
        source.headers.borrow_mut().push(header.clone());
        let (mut fields, mut rows) = (String::with_capacity(text.len() + 1), Vec::new());
        while read_row(&mut reader, &mut record) {
            for field in record.iter().take(if is_too_long(&record) { 0 } else { record.len() }) {
                fields
                    .extend(field.chars().map(|own| if own == FIELD_END { char::REPLACEMENT_CHARACTER } else { own }));
                fields.push(FIELD_END);
            }
            // The reader counts the line ends before a record as its start.
            let rest = text[record.position()?.byte() as usize..].trim_start_matches(['\r', '\n']);
            rows.push([fields.len() as u32, file.end - rest.len() as u32]);
        }
        Some(Self { header, fields, rows })
    }

    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        (index < self.rows.len()).then_some(Row { table: self, index })
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.rows.len()).map(|index| Row { table: self, index })
    }
}

/// The fields of the row at a span, each with its column's name. Nothing where the span is in no table.
pub(crate) fn fields_at(source: &Source, span: Span) -> Option<Vec<(String, String)>> {
    let (headers, mut record) = (source.headers.borrow(), StringRecord::new());
    let Header { file, separator, names } = headers.iter().find(|header| header.file.holds(span))?;
    read_row(&mut reader(source.slice(Span { end: file.end, ..span }), *separator), &mut record);
    Some(names.iter().zip(&record).map(|(name, field)| (name.to_owned(), field.to_owned())).collect())
}

impl<'a> Row<'a> {
    fn fields(self) -> impl Iterator<Item = &'a str> {
        let Table { fields, rows, .. } = self.table;
        let start = self.index.checked_sub(1).map_or(0, |before| rows[before][0]);
        fields[start as usize..rows[self.index][0] as usize].split_terminator(|own| own == FIELD_END)
    }

    /// Empty where there is no such field.
    pub fn text(self, name: &str) -> &'a str {
        column(&self.table.header.names, name).and_then(|column| self.fields().nth(column)).unwrap_or_default()
    }

    pub fn number(self, name: &str) -> Option<f64> {
        parse_number(self.text(name))
    }

    /// Why the fields cannot be told apart, if so.
    pub fn fault(self) -> Option<&'static str> {
        if self.fields().next().is_none() {
            return Some("the row is over the limit of 10,000 bytes; is a quote left open?");
        }
        let has_surplus = self.fields().skip(self.table.header.names.len()).any(|field| !field.is_empty());
        has_surplus.then_some("there are more fields than in the header; is a decimal comma unquoted?")
    }

    pub fn span(self) -> Span {
        let start = self.table.rows[self.index][1];
        Span { start, end: start }
    }
}
