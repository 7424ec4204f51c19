//! The report as one element, which is appended to a saved page. The page's style sheet lays it out beside the map.

use std::collections::BTreeMap;

use roadlens_source::escaped;

use crate::{Entry, Report, VERSION, picture};

/// Later entries have no picture, which keeps the file small enough to send.
const MAX_PICTURES: usize = 500;

impl Report<'_> {
    fn entry(&self, index: usize, entry: &Entry) -> String {
        let fact = |label: &str, text: &str| format!("<dt>{label}</dt><dd>{}</dd>", escaped(text));
        let point = entry.coordinates().map(|point| point.join(", "));
        let facts = [
            entry.item.as_ref().map(|item| fact("Item", item)),
            point.as_ref().map(|point| fact("x, y, z", point)),
            self.on_earth(entry).map(|place| fact("Lat, lon", &place.join(", "))),
        ];
        let quotes = entry.quotes.iter().map(|quote| {
            let text = quote.lines().map(|line| escaped(&line).to_string()).collect::<Vec<_>>().join("\n");
            format!(
                "<figure><figcaption>{}, line {}</figcaption><pre>{text}</pre></figure>",
                escaped(&quote.file),
                quote.line
            )
        });
        let comment = Some(entry.comment.trim()).filter(|text| !text.is_empty());
        let button = point.map(|point| {
            let item = escaped(entry.item.as_deref().unwrap_or_default());
            format!(r#"<button data-position="{point}" data-item="{item}">Show on the map</button>"#)
        });
        format!(
            "<li><h2><span data-kind=\"{kind}\">{kind}</span> {}</h2><p>{}</p>{}{}<dl>{}</dl>{}{}</li>\n",
            escaped(&entry.topic),
            escaped(&entry.message),
            comment.map(|text| format!("<blockquote>{}</blockquote>", escaped(text))).unwrap_or_default(),
            (index < MAX_PICTURES).then(|| picture::svg(self.network, entry)).flatten().unwrap_or_default(),
            facts.into_iter().flatten().collect::<String>(),
            quotes.collect::<String>(),
            button.unwrap_or_default(),
            kind = escaped(&entry.kind),
        )
    }

    pub fn html(&self) -> String {
        let mut counts = BTreeMap::<_, usize>::new();
        self.entries.iter().for_each(|entry| *counts.entry(&entry.kind).or_default() += 1);
        let counts: Vec<_> = counts.into_iter().map(|(kind, count)| format!("{}: {count}", escaped(kind))).collect();
        let summary = if counts.is_empty() { "Nothing to report".into() } else { counts.join(" · ") };
        let has_earlier = self.entries.iter().any(|entry| !entry.earlier.is_empty());
        let earlier = if has_earlier { " A dashed orange line shows where it was before." } else { "" };
        let entries: String = self.entries.iter().enumerate().map(|(index, entry)| self.entry(index, entry)).collect();
        format!(
            "<article id=\"report\" data-version=\"{VERSION}\"><h1>{}</h1><p>{summary}</p>\
             <p>In the pictures +y is up, the place has a red ring, and the item is blue.{earlier}</p><ol>\n{entries}</ol></article>\n",
            escaped(&self.title)
        )
    }
}
