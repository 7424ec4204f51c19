use csv::{ReaderBuilder, StringRecord, Trim};

use crate::Span;

/// A title or a comment may stand above the header.
const ROWS_SEARCHED_FOR_HEADER: usize = 10;

/// A finite number, written with a decimal point or comma.
pub fn parse_number(text: &str) -> Option<f64> {
    let number = text.parse().or_else(|_| text.replacen(',', ".", 1).parse());
    number.ok().filter(|number: &f64| number.is_finite())
}

/// CSV as spreadsheets save it: with commas, semicolons or tabs, empty rows, and a header in any letter case.
pub struct Table {
    header: StringRecord,
    records: Vec<StringRecord>,
    offset: u32,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    record: &'a StringRecord,
}

impl Table {
    /// Nothing where no header has the `required` columns. `offset` is where the text starts in its source.
    pub fn parse(text: &str, offset: u32, required: &[&str]) -> Option<Self> {
        b",;\t".iter().find_map(|separator| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(*separator).has_headers(false).flexible(true).trim(Trim::All);
            // Valid text in memory, with rows of any length, leaves nothing to go wrong.
            let records = builder.from_reader(text.as_bytes()).into_records().flatten();
            let mut records = records.filter(|record| !record.iter().all(str::is_empty));
            let is_header = |record: &StringRecord| required.iter().all(|name| column(record, name).is_some());
            let header = records.by_ref().take(ROWS_SEARCHED_FOR_HEADER).find(is_header)?;
            let locate = |mut record: StringRecord| {
                // The reader counts the line ends before a record as its start.
                let mut position = record.position()?.clone();
                let rest = &text[position.byte() as usize..];
                position.set_byte((text.len() - rest.trim_start_matches(['\r', '\n']).len()) as u64);
                record.set_position(Some(position));
                Some(record)
            };
            Some(Self { header, records: records.filter_map(locate).collect(), offset })
        })
    }

    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        self.records.get(index).map(|record| Row { table: self, record })
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.records.iter().map(|record| Row { table: self, record })
    }
}

fn column(header: &StringRecord, name: &str) -> Option<usize> {
    header.iter().position(|column| column.eq_ignore_ascii_case(name))
}

impl<'a> Row<'a> {
    /// Empty where there is no such field.
    pub fn text(self, name: &str) -> &'a str {
        column(&self.table.header, name).and_then(|column| self.record.get(column)).unwrap_or_default()
    }

    pub fn number(self, name: &str) -> Option<f64> {
        parse_number(self.text(name))
    }

    /// Each with its column's name.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.table.header.iter().zip(self.record)
    }

    /// Why the fields cannot be told apart, if so.
    pub fn fault(self) -> Option<&'static str> {
        let has_surplus = self.record.iter().skip(self.table.header.len()).any(|field| !field.is_empty());
        has_surplus.then_some("there are more fields than in the header; is a decimal comma unquoted?")
    }

    pub fn span(self) -> Span {
        let start = self.table.offset + self.record.position().map_or(0, |position| position.byte() as u32);
        Span { start, end: start }
    }
}
