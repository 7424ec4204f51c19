//! Finds keys and values in a line from a log, JSON, XML or a person.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Road,
    Section,
    Lane,
    Junction,
    Signal,
    Object,
    S,
    T,
    X,
    Y,
    Z,
    Latitude,
    Longitude,
}

const KEYS: [(Key, &[&str]); 13] = [
    (Key::Road, &["road", "track"]),
    (Key::Section, &["section", "lanesection", "sec"]),
    (Key::Lane, &["lane", "lanelet"]),
    (Key::Junction, &["junction", "junc", "intersection"]),
    (Key::Signal, &["signal", "sign", "light", "trafficlight"]),
    (Key::Object, &["object", "obj"]),
    (Key::S, &["s"]),
    (Key::T, &["t"]),
    (Key::X, &["x"]),
    (Key::Y, &["y"]),
    (Key::Z, &["z"]),
    (Key::Latitude, &["lat", "latitude"]),
    (Key::Longitude, &["lon", "lng", "long", "longitude"]),
];

/// `road_id`, `roadId`, `ROAD` and `waypoint.road_id` are all one key.
fn key(word: &str) -> Option<Key> {
    let name = word.rsplit('.').next()?.to_lowercase().replace(['_', '-'], "");
    let name = name.strip_suffix("id").unwrap_or(&name);
    KEYS.iter().find(|(_, names)| names.contains(&name)).map(|(key, _)| *key)
}

/// It may have a decimal comma, or be in metres or degrees.
pub fn number(word: &str) -> Option<f64> {
    let bare = word.trim_end_matches(['m', 'f', '°', '.']).replace(',', ".");
    bare.parse().ok().filter(|value: &f64| value.is_finite())
}

#[derive(Debug, Default)]
pub struct Words {
    values: Vec<(Key, String)>,
    /// Those that are neither a key nor its value.
    pub loose: Vec<String>,
}

fn split(text: &str) -> Vec<String> {
    let text = text.replace('−', "-");
    let pieces: Vec<_> = text
        .split(|character: char| character.is_whitespace() || "=:;|()[]{}<>\"'#@".contains(character))
        .map(|piece| piece.trim_matches([',', '/']))
        .filter(|piece| !piece.is_empty())
        .collect();
    // Beside another separator, a comma inside a number is a decimal one.
    let has_decimal_comma = |piece: &str| pieces.len() > 1 && !piece.contains('.') && number(piece).is_some();
    let words = pieces.iter().flat_map(|piece| piece.split(if has_decimal_comma(piece) { ' ' } else { ',' }));
    words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("id")).map(str::to_owned).collect()
}

impl Words {
    pub fn new(text: &str) -> Self {
        let (mut words, all) = (Self::default(), split(text));
        let mut rest = &all[..];
        while let [word, after @ ..] = rest {
            // An id can be spelt like a key, but then has no value of its own.
            let is_value = |next: &str| key(next).is_none() || after.get(1).is_none_or(|third| key(third).is_some());
            rest = match (key(word), after) {
                (Some(key), [value, after @ ..]) if is_value(value) => {
                    words.values.push((key, value.clone()));
                    after
                }
                _ => {
                    words.loose.push(word.clone());
                    after
                }
            };
        }
        words
    }

    pub fn has_keys(&self) -> bool {
        !self.values.is_empty()
    }

    /// Prose such as "left the lane at" can come before the real thing, so a number is preferred.
    pub fn text(&self, wanted: Key) -> Option<&str> {
        let values = self.values.iter().filter(|(key, _)| *key == wanted).map(|(_, value)| value.as_str());
        values.min_by_key(|value| !value.contains(|character: char| character.is_ascii_digit()))
    }

    pub fn number(&self, wanted: Key) -> Option<f64> {
        number(self.text(wanted)?)
    }
}

/// Latitude and longitude from text such as `35.2° N, 138.8° E` or `35°13'23"N 138°48'9"E`.
pub fn compass_position(text: &str) -> Option<[f64; 2]> {
    let mut angles = [None; 2];
    for piece in text.trim().to_uppercase().split_inclusive(['N', 'S', 'E', 'W']) {
        let (digits, side) = piece.split_at_checked(piece.len() - 1)?;
        let side = "NSEW".find(side)?;
        let parts = digits.split(|character: char| character.is_whitespace() || "°'\"′″;".contains(character));
        let parts = parts.map(|part| part.trim_matches(',')).filter(|part| !part.is_empty());
        let parts: Vec<_> = parts.map(number).collect::<Option<_>>().filter(|parts: &Vec<_>| parts.len() <= 3)?;
        let angle = parts.into_iter().rev().reduce(|finer, part| part + finer / 60.0)?;
        angles[side / 2] = Some(if side % 2 == 0 { angle } else { -angle });
    }
    Some([angles[0]?, angles[1]?])
}
