use std::io;

use roadlens_source::{spreadsheet_name, spreadsheet_text};

use crate::{Report, VERSION};

const COLUMNS: [&str; 15] = [
    "id",
    "kind",
    "topic",
    "item",
    "message",
    "x",
    "y",
    "z",
    "lat",
    "lon",
    "file",
    "line",
    "source",
    "comment",
    "roadlens_format",
];

impl Report<'_> {
    pub fn write_csv(&self, mut out: impl io::Write) -> io::Result<()> {
        // Without the byte order mark, Excel takes the file for the system's own encoding.
        write!(out, "\u{feff}")?;
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(COLUMNS)?;
        for entry in &self.entries {
            let words = [
                entry.id(),
                entry.kind.clone(),
                entry.topic.clone(),
                spreadsheet_name(entry.item.clone().unwrap_or_default()),
                entry.message.clone(),
            ];
            let position = entry.coordinates().unwrap_or_default();
            let quote = entry
                .quotes
                .last()
                .map(|it| [it.file.clone(), it.line.to_string(), it.lines().next().unwrap_or_default()]);
            let comment = entry.comment.split_whitespace().collect::<Vec<_>>().join(" ");
            let cells = words.into_iter().chain(position).chain(self.on_earth(entry).unwrap_or_default());
            writer.write_record(
                cells.chain(quote.unwrap_or_default()).chain([comment, VERSION.to_string()]).map(spreadsheet_text),
            )?;
        }
        writer.flush()
    }
}
