//! One box for names, places on roads and positions.

mod keys;
mod miss;
mod names;
mod places;
mod positions;
mod words;

use glam::DVec3;
use roadlens_network::Item;
use serde::Serialize;

use self::{
    keys::{Key, Record},
    miss::Miss,
    words::Word,
};
use crate::{Inspection, Queries, listing::description};

const MAX_CANDIDATES: usize = 12;
/// Only this much is read, since a longer text was pasted by mistake.
const MAX_BYTES: usize = 2000;
/// Two readings of one text that lie nearer than this many metres mean one place.
const SAME_PLACE: f64 = 2.0;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Candidate {
    pub title: String,
    pub note: String,
    /// This says how the text was read. It can follow "Read as".
    pub reading: String,
    /// This item is selected.
    pub item: Option<Inspection>,
    /// The camera flies here. Without a point, the whole item is shown.
    pub point: Option<[f64; 3]>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Matches {
    /// The best candidate comes first.
    pub candidates: Vec<Candidate>,
    pub unlisted: u32,
    /// This says whether the first candidate is what was meant, beyond doubt.
    pub is_certain: bool,
    /// This says why there are no candidates.
    pub miss: Option<String>,
}

/// The matches, or why there are none.
type Outcome = Result<Matches, Miss>;

impl Matches {
    fn of(mut candidates: Vec<Candidate>) -> Self {
        let unlisted = candidates.len().saturating_sub(MAX_CANDIDATES) as u32;
        candidates.truncate(MAX_CANDIDATES);
        Self { is_certain: candidates.len() == 1, candidates, unlisted, miss: None }
    }

    fn read_as(mut self, reading: &str) -> Self {
        self.candidates.iter_mut().for_each(|candidate| candidate.reading = reading.into());
        self
    }

    fn doubtful(self) -> Self {
        Self { is_certain: false, ..self }
    }

    /// Joins several readings of one text. The result is certain only where they all agree.
    fn of_all(outcomes: Vec<Outcome>) -> Option<Outcome> {
        if outcomes.iter().all(Result::is_err) || outcomes.len() == 1 {
            return outcomes.into_iter().next();
        }
        let is_sure = outcomes.iter().all(|outcome| outcome.as_ref().is_ok_and(|matches| matches.is_certain));
        let mut candidates = Vec::<Candidate>::new();
        for new in outcomes.into_iter().flatten().flat_map(|matches| matches.candidates) {
            let is_known = |known: &Candidate| match known.point.zip(new.point) {
                Some((a, b)) => DVec3::from(a).distance(b.into()) < SAME_PLACE,
                None => known.title == new.title,
            };
            if !candidates.iter().any(is_known) {
                candidates.push(new);
            }
        }
        let all = Self::of(candidates);
        Some(Ok(if is_sure { all } else { all.doubtful() }))
    }
}

impl Queries {
    fn item_candidate(&self, item: Item) -> Option<Candidate> {
        let title = self.network.item_name(item);
        let found = if matches!(item, Item::Lane(_)) { self.inspect(&title)? } else { self.inspect_item(item) };
        Some(Candidate {
            title,
            note: description(&self.network, item),
            reading: String::new(),
            item: Some(found),
            point: None,
        })
    }

    /// Reads keys such as `road` or `x`, in order of precision. A record with none that are of use gives nothing.
    fn search_record(&self, record: &Record, words: &[Word]) -> Option<Outcome> {
        let has = |key| record.text(key).is_some();
        let by_id = |key| self.search_id(record.text(key)?, key);
        let readings: [&dyn Fn() -> Option<Outcome>; 6] = [
            &|| has(Key::S).then(|| self.search_place(record, words))?,
            &|| (has(Key::X) && has(Key::Y)).then(|| self.search_point(record)),
            &|| (has(Key::Latitude) && has(Key::Longitude)).then(|| self.search_angles(record)),
            &|| [Key::Signal, Key::Object, Key::Way, Key::Relation].into_iter().find_map(by_id),
            &|| self.search_place(record, words),
            &|| by_id(Key::Junction),
        ];
        let mut outcomes = readings.iter().filter_map(|reading| reading());
        let first = outcomes.next()?.or_else(|miss| {
            let mut other = outcomes.find_map(Result::ok).ok_or_else(|| miss.clone())?.doubtful();
            other
                .candidates
                .iter_mut()
                .for_each(|candidate| candidate.reading += &format!(". {}", miss.to_string().trim_end_matches('.')));
            Ok(other)
        });
        Some(first.map(|mut matches| {
            let own = matches.candidates.iter_mut().filter(|_| !record.subject.is_empty());
            own.for_each(|candidate| candidate.reading = format!("{}: {}", record.subject, candidate.reading));
            matches
        }))
    }

    fn search_words(&self, words: &[Word]) -> Option<Outcome> {
        let (records, is_loose) = keys::records(words);
        let by_keys = Matches::of_all(records.iter().filter_map(|record| self.search_record(record, words)).collect());
        if by_keys.as_ref().is_some_and(Result::is_ok) {
            return by_keys;
        }
        // A key with a number that leads nowhere is the likelier meaning, so its miss is told.
        let is_prose = is_loose.iter().all(|is_loose| *is_loose);
        let other = || self.search_typed_id(words).or_else(|| self.search_numbers(words, &is_loose));
        match by_keys {
            Some(miss) => other().filter(|other| is_prose && other.is_ok()).or(Some(miss)),
            None => other(),
        }
    }

    fn search_text(&self, text: &str) -> Outcome {
        let named = self.search_names(text);
        if named.is_certain {
            return Ok(named);
        }
        // A link names a place on a lane in this form.
        let placed = text.rsplit_once(" at ").filter(|(lane, _)| self.network.find_directed_lane(lane).is_some());
        let placed =
            placed.filter(|(_, place)| place.starts_with(|it: char| it.is_ascii_digit()) && !place.contains(','));
        let keyed = placed.map(|(lane, place)| format!("{lane} s={place}"));
        let read = words::compass_position(text).map(|angles| self.search_geographic(angles));
        match read.or_else(|| self.search_words(&words::split(keyed.as_deref().unwrap_or(text)))) {
            Some(Ok(matches)) => Ok(matches),
            _ if !named.candidates.is_empty() => Ok(Matches { is_certain: named.candidates.len() == 1, ..named }),
            Some(miss) => miss,
            None => Err(Miss::NotUnderstood(text.into())),
        }
    }

    pub fn search(&self, text: &str) -> Matches {
        let text = text[..text.floor_char_boundary(MAX_BYTES)].trim();
        if text.is_empty() {
            return Matches::default();
        }
        self.search_text(text).unwrap_or_else(|miss| Matches { miss: Some(miss.to_string()), ..Matches::default() })
    }
}
