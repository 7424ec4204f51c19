//! Finds keys and their values among words, and sorts them by the thing that they are about.

use super::{
    miss::Miss,
    words::{Word, name_parts, number},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Road,
    Section,
    Lane,
    Junction,
    Signal,
    Object,
    Way,
    Relation,
    S,
    T,
    Offset,
    X,
    Y,
    Z,
    Latitude,
    Longitude,
}

/// The rows are in the order of [`Key`]. The first name is the one that is shown.
const KEYS: [(Key, &[&str]); 16] = [
    (Key::Road, &["road", "track"]),
    (Key::Section, &["section", "lanesection", "sec"]),
    (Key::Lane, &["lane", "lanelet"]),
    (Key::Junction, &["junction", "junc", "intersection"]),
    (Key::Signal, &["signal", "sign", "light", "trafficlight", "trafficsign"]),
    (Key::Object, &["object", "obj"]),
    (Key::Way, &["way", "linestring", "polygon"]),
    (Key::Relation, &["relation", "element", "regulatoryelement"]),
    (Key::S, &["s"]),
    (Key::T, &["t"]),
    (Key::Offset, &["offset"]),
    (Key::X, &["x"]),
    (Key::Y, &["y"]),
    (Key::Z, &["z"]),
    (Key::Latitude, &["lat", "latitude"]),
    (Key::Longitude, &["lon", "lng", "long", "longitude"]),
];

/// These words say that a position follows. In a key's name they add nothing.
const OF_PLACES: &str = "at to near pos position location loc point pose translation coordinates coords xy xyz vector \
    vector2 vector3 vector3d vec2 vec3 array gps gnss latlon world global map frenet wp waypoint current cur ego road \
    lane traffic regulatory";
/// These words say that the numbers after them are no position.
const OF_OTHER_THINGS: &str = "time timestamp stamp elapsed duration dt delta diff error err s z v vel velocity speed a \
    acc accel acceleration linear angular twist orientation rotation quaternion size extent dimensions scale num count \
    min max";

fn is_listed(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|own| own == word)
}

pub fn announces_position(word: &str) -> bool {
    name_parts(word).last().is_some_and(|part| is_listed(OF_PLACES, part) && !["road", "lane"].contains(&part.as_str()))
}

pub fn announces_other_thing(word: &str) -> bool {
    name_parts(word).iter().any(|part| part.len() > 1 && is_listed(OF_OTHER_THINGS, part))
}

impl Key {
    pub fn name(self) -> &'static str {
        KEYS[self as usize].1[0]
    }

    fn is_number(self) -> bool {
        self as usize >= Self::S as usize
    }
}

/// Gives the key, and what else the word says. `road_id`, `ROAD` and `wp.roadId` are all one key, and `npc_road` is
/// that of `npc`.
fn key(word: &str) -> Option<(Key, Vec<String>)> {
    let mut parts = name_parts(word);
    parts.pop_if(|last| last == "id");
    let is_one_name = KEYS.iter().any(|(_, names)| names.contains(&parts.concat().as_str()));
    let name = if is_one_name { std::mem::take(&mut parts).concat() } else { parts.pop()? };
    let name = name.strip_suffix("id").unwrap_or(&name);
    let (key, _) = KEYS.iter().find(|(_, names)| names.contains(&name))?;
    parts.retain(|part| !is_listed(OF_PLACES, part));
    Some((*key, parts))
}

/// The values that a text gives for one thing.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The names of the record's keys start with this.
    pub subject: String,
    /// This is the word before its first key, unless that is a value.
    pub heading: Option<String>,
    values: Vec<(Key, String)>,
}

impl Record {
    pub fn text(&self, wanted: Key) -> Option<&str> {
        self.values.iter().find(|(key, _)| *key == wanted).map(|(_, value)| value.as_str())
    }

    pub fn number(&self, wanted: Key) -> Result<Option<f64>, Miss> {
        let read = |text: &str| number(text).ok_or_else(|| Miss::NotANumber { key: wanted.name(), text: text.into() });
        self.text(wanted).map(read).transpose()
    }

    /// Quotes those of the keys that the record has, with their values.
    pub fn quote(&self, keys: &[Key]) -> String {
        let pairs = keys.iter().filter_map(|key| Some(format!("{} {}", key.name(), self.text(*key)?)));
        pairs.collect::<Vec<_>>().join(", ")
    }
}

struct Pair {
    key: Key,
    subject: String,
    value: String,
    heading: Option<String>,
    /// Prose such as "left the lane at" can come before the real thing.
    is_doubtful: bool,
}

/// Tells whether an `s` is the unit of the number before it. `owner` is the key whose value that number is.
fn is_seconds(words: &[Word], index: usize, owner: Option<Key>) -> bool {
    let Some(before) = index.checked_sub(1).map(|before| &words[before].text) else { return false };
    let (word, next) = (&words[index], words.get(index + 1));
    let is_unit = ["s", "sec", "ms", "seconds"].contains(&word.text.as_str()) && word.gap.trim().is_empty();
    if !is_unit || number(before).is_none() || next.is_some_and(|next| next.gap.contains('=')) {
        return false;
    }
    let has_value = word.text.len() <= 3
        && next.is_some_and(|next| next.gap.trim_matches([' ', '\t', ':']).is_empty() && number(&next.text).is_some());
    // As in `508 s 42.5`, a number before it may be an id, unless the text has a key for that.
    let is_named = || words.iter().any(|word| matches!(key(&word.text), Some((Key::Road | Key::Lane, _))));
    match owner {
        Some(owner) => owner == Key::T && !has_value,
        None => !has_value || before.contains(['.', ',']) || is_named(),
    }
}

/// Gives the value of the key at an index. A key that is assigned nothing has the empty text.
fn value_after(words: &[Word], index: usize) -> Option<&str> {
    let next = words.get(index + 1).filter(|next| next.is_joined())?;
    // An id can be spelt like a key, but then has no value of its own.
    let is_value = key(&next.text).is_none() || words.get(index + 2).is_none_or(|third| key(&third.text).is_some());
    if is_value { Some(&next.text) } else { next.gap.contains('=').then_some("") }
}

/// Gives the pairs, and for each word whether it is loose: neither a sure key, its value, nor a time.
fn pairs(words: &[Word]) -> (Vec<Pair>, Vec<bool>) {
    let (mut pairs, mut is_loose, mut owner) = (Vec::<Pair>::new(), vec![true; words.len()], None);
    for (index, word) in words.iter().enumerate() {
        if !is_loose[index] {
            continue;
        }
        let owner_before = owner.take();
        if is_seconds(words, index, owner_before) {
            pairs.pop_if(|_| owner_before.is_some());
            is_loose[index - 1..=index].fill(false);
            continue;
        }
        let is_possessive = word.gap == "'" && index > 0 && word.text == "s";
        let Some(((key, subject), value)) = key(&word.text).filter(|_| !is_possessive).zip(value_after(words, index))
        else {
            continue;
        };
        let is_assigned = words[index + 1].is_assigned();
        let is_time = key == Key::T && value.ends_with('s') && number(value.trim_end_matches('s')).is_some();
        let is_foreign = is_time || subject.iter().any(|part| is_listed(OF_OTHER_THINGS, part));
        let is_sure =
            if key.is_number() { number(value).is_some() } else { value.contains(|it: char| it.is_ascii_digit()) };
        let may_be_meant = if key.is_number() {
            is_assigned || (key == Key::S && owner_before.is_some())
        } else {
            subject.is_empty() || word.text.to_lowercase().ends_with("id")
        };
        if !is_foreign && (is_sure || may_be_meant) {
            let before = (0..index).rev().find(|before| !["at", "on"].contains(&words[*before].text.as_str()));
            let is_free = |before: &usize| {
                is_loose[*before] && !words[*before].gap.contains('=') && words[before + 1].is_joined()
            };
            let heading = before.filter(is_free).map(|before| words[before].text.clone());
            pairs.push(Pair { key, subject: subject.join(" "), value: value.into(), heading, is_doubtful: !is_sure });
        }
        if is_foreign || is_sure || (is_assigned && !value.is_empty()) {
            is_loose[index..=index + 1].fill(false);
            owner = (is_sure && !is_foreign).then_some(key);
        }
    }
    (pairs, is_loose)
}

/// A key that comes again starts another record. Also gives, for each word, whether it is neither key, value nor time.
pub fn records(words: &[Word]) -> (Vec<Record>, Vec<bool>) {
    let ((pairs, is_loose), mut records) = (pairs(words), Vec::<Record>::new());
    let is_outdone = |pair: &Pair| {
        pair.is_doubtful
            && pairs.iter().any(|other| {
                (other.key, &other.subject) == (pair.key, &pair.subject) && !other.is_doubtful && !pair.key.is_number()
            })
    };
    for Pair { key, subject, value, heading, .. } in pairs.iter().filter(|pair| !is_outdone(pair)) {
        let mut own = records.iter_mut().rfind(|record| record.subject == *subject);
        // A line may start with its time as t.
        if let Some(record) = own.as_mut().filter(|record| *key == Key::T && record.values[0].0 == Key::T) {
            record.values.remove(0);
        }
        let is_other_thing = heading.as_deref().is_some_and(announces_other_thing) && *key == Key::X;
        match own.filter(|record| record.text(*key).is_none() && !is_other_thing) {
            Some(record) => record.values.push((*key, value.clone())),
            None => {
                let values = vec![(*key, value.clone())];
                records.push(Record { subject: subject.clone(), heading: heading.clone(), values });
            }
        }
    }
    for record in records.iter_mut().filter(|record| record.values[0].0 == Key::X) {
        let is_other_thing = record.heading.as_deref().is_some_and(announces_other_thing);
        record.values.retain(|(key, _)| !is_other_thing || ![Key::X, Key::Y, Key::Z].contains(key));
    }
    share_roads(&mut records);
    (records, is_loose)
}

/// In `road=4 lane=-1 goal_s=20`, the goal lies on that road and lane.
fn share_roads(records: &mut [Record]) {
    let Some(plain) = records.iter().find(|record| record.subject.is_empty()).cloned() else { return };
    let is_partial = |record: &&mut Record| [Key::Lane, Key::S].iter().any(|key| record.text(*key).is_some());
    for record in records.iter_mut().filter(|record| record.text(Key::Road).is_none()).filter(is_partial) {
        let shared = plain.values.iter().filter(|(key, _)| [Key::Road, Key::Lane].contains(key));
        let lacking: Vec<_> = shared.filter(|(key, _)| record.text(*key).is_none()).cloned().collect();
        record.values.extend(lacking);
    }
}
