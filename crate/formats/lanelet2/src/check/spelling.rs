//! Reports tags that are accepted here but not by the Lanelet2 library, which matches them letter for letter.

use roadlens_network::{Participant, Participants, SignCode, SignKind};
use roadlens_source::{Findings, Source, Span, read_record};

use crate::{
    Lowered,
    lower::traffic::tags::suffixes,
    model::{Relation, RelationKind},
    rules,
    tags::Tags,
};

/// These keys affect traffic. Each is given without its participant suffix, and with whether its value is yes or no.
const KEYS: [(&str, bool); 9] = [
    ("type", false),
    ("subtype", false),
    ("location", false),
    ("speed_limit", false),
    ("speed_limit_mandatory", true),
    ("one_way", true),
    ("participant", true),
    ("lane_change", true),
    ("area", true),
];

fn check_tag(key: &str, value: &str, is_sign: bool) -> Option<String> {
    let (plain_key, plain_value) = (key.trim().to_ascii_lowercase(), value.trim().to_ascii_lowercase());
    let (stem, is_flag) = KEYS.iter().find(|(stem, _)| plain_key.split(':').next() == Some(stem))?;
    // A sign's code has capitals of its own, and a limit is checked where it is read.
    let is_free = *stem == "speed_limit" || (is_sign && *stem == "subtype");
    if *is_flag && Tags::as_flag(&plain_value).is_none() && !plain_value.is_empty() {
        return Some(format!("{key}=\"{value}\" is neither yes nor no"));
    }
    let expected = if is_free { value } else { &plain_value };
    (key != plain_key || value != expected).then(|| {
        format!(
            "\"{key}\"=\"{value}\" is read as {plain_key}={expected} here, but not by Lanelet2; expected that spelling"
        )
    })
}

fn check_element(source: &Source, span: Span, tags: &Tags, findings: &Findings) {
    read_record(source, span, |record| {
        super::names::check_children(record, findings);
        for tag in record.children("tag") {
            let [key, value] = ["k", "v"].map(|name| tag.value(name).map_or("", |value| &**value));
            if let Some(message) = check_tag(key, value, tags.is("type", "traffic_sign")) {
                findings.warning(tag.span(), rules::READ_OTHERWISE, message);
            }
        }
    });
}

/// Reports tags that have less effect than their author probably meant.
fn check_participants(lanelet: &Relation, findings: &Findings) {
    let warn =
        |problem| findings.warning(lanelet.span, rules::READ_OTHERWISE, format!("lanelet {} {problem}", lanelet.id));
    let tags = &lanelet.tags;
    for key in ["participant", "one_way"] {
        let flags = |who| {
            let own = suffixes(who).iter().filter_map(move |suffix| Some((*suffix, tags.text_of_parts(key, suffix)?)));
            tags.text(key)
                .map(|all| ("", all))
                .into_iter()
                .chain(own)
                .map(|(suffix, text)| (suffix, Tags::as_flag(text)))
        };
        let overruled = Participants::ALL.iter().find_map(|who| {
            let (_, general) = flags(who).next()?;
            flags(who).find(|(_, own)| *own != general)
        });
        if let Some((suffix, _)) = overruled {
            warn(format!("has {key}:{suffix}, which Lanelet2 passes over for the more general tag; expected only one"));
        }
    }
    let admits = |suffix| tags.text_of_parts("participant", suffix).and_then(Tags::as_flag);
    if let [general, own] = suffixes(Participant::Car)
        && (admits(general), admits(own)) == (None, Some(true))
    {
        warn("is open to cars, but not to Autoware, which asks for participant:vehicle".into());
    }
    if tags.has_key_starting("speed_limit") && tags.text("speed_limit").or(tags.text("speed_limit:vehicle")).is_none() {
        warn("has tags for a limit, but no speed_limit for vehicles, so Lanelet2 reads 0 km/h".into());
    }
}

impl Lowered<'_> {
    pub(super) fn check_spelling(&self, source: &Source, findings: &Findings) {
        self.map.ways.iter().for_each(|way| check_element(source, way.span, &way.tags, findings));
        for relation in &self.map.relations {
            check_element(source, relation.span, &relation.tags, findings);
            if relation.kind == RelationKind::Lanelet {
                check_participants(relation, findings);
            }
            let sign = self.map.sign_type(relation).filter(|_| relation.tags.is("subtype", "traffic_sign"));
            if sign.and_then(SignCode::read).is_some_and(|code| matches!(code.kind, SignKind::Speed(_))) {
                let message = format!(
                    "regulatory element {} shows a speed, but sets no limit; expected the subtype speed_limit",
                    relation.id
                );
                findings.warning(relation.span, rules::READ_OTHERWISE, message);
            }
        }
    }
}
