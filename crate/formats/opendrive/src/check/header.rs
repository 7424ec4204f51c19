use roadlens_source::{Element, Findings, Xml};

use crate::{asam, model::Map, rules};

const MINOR_REVISIONS: std::ops::RangeInclusive<u8> = 0..=9;
/// Revision 1.4 is the oldest in wide use, and the first for which ASAM has rules on roads.
const ASSUMED_MINOR: u8 = 4;

/// Checks the header. Returns the minor revision whose rules apply to the map.
pub fn check(xml: &Xml, Map { text, definition, .. }: &Map, findings: &Findings) -> u8 {
    if text.roads.is_empty() {
        findings.warning(text.root, rules::NO_ROADS, "the map has no <road>; expected at least one".into());
    }
    if let Some(stray) = text.stray_georeference {
        let message = "<geoReference> belongs in <header>, and is read as if it were there";
        findings.note(stray, rules::ASSUMED, message.into());
    }
    if let (Some(span), Some(definition)) = (text.georeference.or(text.stray_georeference), definition)
        && definition.contains("+lat_0")
        && !definition.contains("+proj")
    {
        findings.note(
            span,
            rules::ASSUMED,
            "<geoReference> has no +proj; transverse Mercator on WGS 84 is used".into(),
        );
    }
    text.header.and_then(|span| xml.read_again(span, revision)).unwrap_or_else(|| {
        findings.error(text.root, asam::HEADER, "<OpenDRIVE> has no <header>; expected one as its first child".into());
        ASSUMED_MINOR
    })
}

fn revision(header: Element) -> u8 {
    let [major, minor] = ["revMajor", "revMinor"].map(|name| header.text(name).unwrap_or_default());
    let (Ok(major), Ok(minor)) = (major.parse::<u16>(), minor.parse::<u16>()) else {
        let message = format!("<header> has revMajor=\"{major}\" and revMinor=\"{minor}\"; expected two whole numbers");
        header.error(asam::VERSION, message);
        return ASSUMED_MINOR;
    };
    u8::try_from(minor).ok().filter(|minor| major == 1 && MINOR_REVISIONS.contains(minor)).unwrap_or_else(|| {
        let message =
            format!("the revision is {major}.{minor}; expected 1.0 to 1.9. It is checked as 1.{ASSUMED_MINOR}");
        header.note(rules::REVISION, message);
        ASSUMED_MINOR
    })
}
