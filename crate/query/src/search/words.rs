//! Splits a line from a log, JSON, XML or a person into words.

#[derive(Debug)]
pub struct Word {
    pub text: String,
    /// This text parts the word from the one before.
    pub gap: String,
}

impl Word {
    pub fn is_assigned(&self) -> bool {
        self.gap.contains(['=', ':'])
    }

    /// Tells whether it may belong with the word before.
    pub fn is_joined(&self) -> bool {
        !self.gap.contains([']', ')', '}', '>'])
    }
}

/// A number may have a decimal comma, or be in metres or degrees.
pub fn number(word: &str) -> Option<f64> {
    let bare = word.trim_end_matches(['m', 'f', '°', '.']).replace(',', ".");
    bare.parse().ok().filter(|value: &f64| value.is_finite())
}

fn is_date_or_time(run: &str) -> bool {
    let shape = run.replace(|character: char| character.is_ascii_digit(), "9");
    shape.trim_matches(':') == "99:99" || ["9:99:99", "9999-99-99"].iter().any(|part| shape.contains(part))
}

/// A closing bracket takes the place of each time, so that the words on both sides are not taken together.
fn without_times(text: &str) -> String {
    let is_part = |character: char| character.is_ascii_digit() || ":.-+TZ".contains(character);
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(is_part) {
        let (before, from) = rest.split_at(start);
        let (run, after) = from.split_at(from.find(|character| !is_part(character)).unwrap_or(from.len()));
        // Python's logs put a comma before the milliseconds.
        let milliseconds = after.strip_prefix(',').and_then(|after| after.split_at_checked(3));
        let milliseconds =
            milliseconds.filter(|(digits, after)| digits.parse::<u16>().is_ok() && after.starts_with([' ', ']']));
        if is_date_or_time(run) {
            kept.extend([before, "]"]);
            rest = milliseconds.map_or(after, |(_, after)| after);
        } else {
            kept.extend([before, run]);
            rest = after;
        }
    }
    kept + rest
}

pub fn split(text: &str) -> Vec<Word> {
    let text = without_times(&text.replace('−', "-"));
    let is_gap = |character: char| character.is_whitespace() || "=:;|()[]{}<>\"'#@".contains(character);
    let bare = |piece: &str| piece.trim_end_matches(is_gap).trim_matches([',', '/']).to_owned();
    let count = text.split_inclusive(is_gap).filter(|piece| !bare(piece).is_empty()).count();
    let (mut words, mut gap) = (Vec::new(), String::new());
    for piece in text.split_inclusive(is_gap) {
        let own = bare(piece);
        // Beside another separator, a comma inside a number is a decimal one.
        let has_decimal_comma = count > 1 && !own.contains('.') && number(&own).is_some();
        for part in own.split(if has_decimal_comma { ' ' } else { ',' }) {
            if !part.is_empty() && !part.eq_ignore_ascii_case("id") {
                words.push(Word { text: part.to_owned(), gap: std::mem::take(&mut gap) });
            }
        }
        gap += piece.rsplit_once(&own).filter(|_| !own.is_empty()).map_or(piece, |(_, after)| after);
    }
    words
}

/// Gives the parts of a name such as `ego_road_id` or `egoRoadID`, in lower case.
pub fn name_parts(name: &str) -> Vec<String> {
    let (mut spaced, mut is_after_lower) = (String::new(), false);
    for letter in name.chars() {
        spaced.extend((is_after_lower && letter.is_uppercase()).then_some('_'));
        spaced.extend(letter.to_lowercase());
        is_after_lower = letter.is_lowercase() || letter.is_ascii_digit();
    }
    spaced.split(['_', '-', '.']).filter(|part| !part.is_empty()).map(Into::into).collect()
}

/// Gives latitude and longitude from text such as `35.2° N, 138.8° E` or `35°13'23"N 138°48'9"E`.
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
