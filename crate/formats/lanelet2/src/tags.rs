use roadlens_source::{RawElement, Source, Span, TextPatch, escaped, parse_number, read_record, unescaped};
use serde::{Deserialize, Serialize};

/// Returns a `<tag>` element as XML.
pub fn tag(key: &str, value: &str) -> String {
    format!("<tag k=\"{}\" v=\"{}\"/>", escaped(key), escaped(value))
}

/// An element's keys and values, in file order. Keys match in any letter case.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Tags<'a>(#[serde(borrow)] Vec<(&'a str, &'a str)>);

impl<'a> Tags<'a> {
    pub fn read(record: RawElement<'_, 'a>) -> Self {
        Self(
            record
                .children("tag")
                .filter_map(|tag| Some((tag.text("k")?, tag.text("v").unwrap_or_default())))
                .collect(),
        )
    }

    /// Returns a value, or `None` if it is absent or empty.
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(own, value)| own.eq_ignore_ascii_case(key) && !value.is_empty()).map(|(_, value)| *value)
    }

    /// Returns a value in lower case, or an empty string if it is absent.
    pub fn word(&self, key: &str) -> String {
        self.text(key).unwrap_or_default().to_ascii_lowercase()
    }

    pub fn is(&self, key: &str, value: &str) -> bool {
        self.text(key).is_some_and(|text| text.eq_ignore_ascii_case(value))
    }

    /// Returns the value of the key `key:suffix`.
    pub fn text_of_parts(&self, key: &str, suffix: &str) -> Option<&'a str> {
        let is_it = |own: &str| {
            own.split_once(':').is_some_and(|(a, b)| a.eq_ignore_ascii_case(key) && b.eq_ignore_ascii_case(suffix))
        };
        self.0.iter().find(|(own, value)| is_it(own) && !value.is_empty()).map(|(_, value)| *value)
    }

    pub fn as_flag(text: &str) -> Option<bool> {
        let is_any = |words: [&str; 3]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        is_any(["yes", "true", "1"]).then_some(true).or(is_any(["no", "false", "0"]).then_some(false))
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        Self::as_flag(self.text(key)?)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        parse_number(self.text(key)?)
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(|(key, _)| *key)
    }

    pub fn has_key_starting(&self, start: &str) -> bool {
        self.0.iter().any(|(key, _)| key.get(..start.len()).is_some_and(|key| key.eq_ignore_ascii_case(start)))
    }

    pub fn to_owned(&self) -> Vec<(String, String)> {
        self.0.iter().map(|(key, value)| (unescaped(key), unescaped(value))).collect()
    }
}

/// Sets an element's tags. A tag without a value is removed.
pub fn set_tags(patch: &mut TextPatch, source: &Source, element: Span, tags: &[(&str, Option<String>)]) {
    read_record(source, element, |record| {
        let mut new = Vec::new();
        for (key, value) in tags {
            let is_it = |own: &str| unescaped(own).eq_ignore_ascii_case(key);
            let old: Vec<_> = record.children("tag").filter(|tag| tag.text("k").is_some_and(is_it)).collect();
            match value {
                Some(value) if old.is_empty() => new.push(tag(key, value)),
                Some(value) => old.iter().for_each(|old| patch.set_attribute(old.span(), "v", value)),
                None => old.iter().for_each(|old| patch.remove(old.span())),
            }
        }
        let last = ["tag", "nd", "member"].iter().flat_map(|name| record.children(name)).map(|child| child.span());
        patch.insert(element, last.max_by_key(|span| span.start), &new);
    });
}
