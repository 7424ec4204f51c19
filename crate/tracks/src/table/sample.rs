//! Finds the header and the first rows in the start of a table.

use super::{
    columns::Header,
    rows::{Row, Rows},
};
use crate::{Quantity, Question, TrackError, TrackOptions};

const SEPARATORS: &[u8] = b",;\t|";
/// A title, or the preamble of a log, may stand above the header.
const ROWS_SEARCHED: usize = 100;
const COLUMNS_NAMED: usize = 12;

pub struct Sample {
    pub separator: u8,
    pub header: Header,
    pub header_line: usize,
    pub rows: Vec<Row>,
}

fn rows_of(text: &[u8], separator: u8, count: usize) -> Vec<Row> {
    let (mut rows, mut row) = (Rows::new(text, separator), Row::default());
    std::iter::from_fn(|| rows.read(0, &mut row).ok()?.then(|| row.clone())).take(count).collect()
}

fn no_position(likeliest: Option<&Row>) -> TrackError {
    let columns: Vec<String> = likeliest.iter().flat_map(|row| (0..row.len()).map(|at| row.text(at).into())).collect();
    let short = |name: &String| name.chars().take(30).collect::<String>();
    let listed = columns.iter().take(COLUMNS_NAMED).map(short).collect::<Vec<_>>().join(", ");
    let more = if columns.len() > COLUMNS_NAMED { " and more" } else { "" };
    let message = format!("no header names x and y, or lat and lon; its columns are {listed}{more}");
    TrackError::Ambiguous {
        message,
        question: Question::Column { quantities: vec![Quantity::X, Quantity::Y], columns },
    }
}

impl Sample {
    pub fn of(text: &[u8], options: &TrackOptions) -> Result<Self, TrackError> {
        let (mut widest, mut refusal) = (None::<Row>, None);
        for &separator in SEPARATORS {
            for (index, row) in rows_of(text, separator, ROWS_SEARCHED).into_iter().enumerate() {
                match Header::read(&row, &options.columns) {
                    Ok(Some(header)) => {
                        let rows = rows_of(text, separator, usize::MAX).split_off(index + 1);
                        return Ok(Self { separator, header, header_line: row.line, rows });
                    }
                    Err(error @ TrackError::Ambiguous { .. }) => return Err(error),
                    outcome => {
                        let is_name = |at: &usize| row.text(*at).contains(char::is_alphabetic);
                        let is_names = 2 * (0..row.len()).filter(is_name).count() > row.len();
                        if widest.as_ref().is_none_or(|widest| is_names && row.len() > widest.len()) {
                            (widest, refusal) = (Some(row), outcome.err());
                        }
                    }
                }
            }
        }
        Err(refusal.unwrap_or_else(|| no_position(widest.as_ref())))
    }
}
