//! One box for names, places on roads and positions.

mod names;
mod places;
mod positions;
mod words;

use roadlens_network::Item;
use serde::Serialize;

use self::words::{Key, Words};
use super::description;
use crate::{Inspection, Map};

const MAX_CANDIDATES: usize = 12;
/// Of a paste by mistake, this much is read.
const MAX_BYTES: usize = 2000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Candidate {
    pub title: String,
    pub note: String,
    /// What to select.
    pub item: Option<Inspection>,
    /// Where to fly. Without one, the whole item is shown.
    pub point: Option<[f64; 3]>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Matches {
    /// The best first.
    pub candidates: Vec<Candidate>,
    pub unlisted: u32,
    /// Whether the first is what was meant, beyond doubt.
    pub is_certain: bool,
    /// Why there are none.
    pub miss: Option<String>,
}

/// The matches, or why there are none.
type Outcome = Result<Matches, String>;

impl Matches {
    fn of(mut candidates: Vec<Candidate>) -> Self {
        let unlisted = candidates.len().saturating_sub(MAX_CANDIDATES) as u32;
        candidates.truncate(MAX_CANDIDATES);
        Self { is_certain: candidates.len() == 1, candidates, unlisted, miss: None }
    }
}

impl Map {
    fn item_candidate(&self, item: Item) -> Option<Candidate> {
        let title = self.network.item_name(item);
        let found = if matches!(item, Item::Lane(_)) { self.inspect(&title)? } else { self.inspect_item(item) };
        Some(Candidate { title, note: description(&self.network, item), item: Some(found), point: None })
    }

    /// What keys such as `road` or `x` say, in order of precision. Nothing where the text has none that are of use.
    fn search_keys(&self, words: &Words) -> Option<Outcome> {
        let pair = |first, second| words.number(first).zip(words.number(second));
        let readings: [&dyn Fn() -> Option<Outcome>; 6] = [
            &|| self.search_place(words).filter(|_| words.number(Key::S).is_some()),
            &|| pair(Key::X, Key::Y).map(|(x, y)| self.search_point(x, y, words.number(Key::Z))),
            &|| pair(Key::Latitude, Key::Longitude).map(|angles| self.search_geographic(angles.into())),
            &|| self.search_id(words, Key::Signal, "signal").or_else(|| self.search_id(words, Key::Object, "object")),
            &|| self.search_place(words),
            &|| self.search_id(words, Key::Junction, "junction"),
        ];
        let mut outcomes = readings.iter().filter_map(|reading| reading());
        let first = outcomes.next()?;
        Some(first.or_else(|miss| outcomes.find_map(Result::ok).ok_or(miss)))
    }

    fn search_text(&self, text: &str) -> Outcome {
        let named = self.search_names(text);
        if named.is_certain {
            return Ok(named);
        }
        let words = Words::new(text);
        let read = words::compass_position(text).map(|angles| self.search_geographic(angles));
        let read = read.or_else(|| self.search_keys(&words)).or_else(|| self.search_numbers(&words));
        match read {
            Some(Ok(matches)) => Ok(matches),
            _ if !named.candidates.is_empty() => Ok(Matches { is_certain: named.candidates.len() == 1, ..named }),
            Some(miss) => miss,
            None => Err(format!("\"{text}\" is neither a name in this map nor a position.")),
        }
    }

    pub fn search(&self, text: &str) -> Matches {
        let text = text[..text.floor_char_boundary(MAX_BYTES)].trim();
        if text.is_empty() {
            return Matches::default();
        }
        self.search_text(text).unwrap_or_else(|miss| Matches { miss: Some(miss), ..Matches::default() })
    }
}
