use roadlens_source::Element;

use crate::{asam, rules};

const MINOR_REVISIONS: std::ops::RangeInclusive<u8> = 0..=9;
/// The oldest revision in wide use, and the first that ASAM has rules on roads for.
const ASSUMED_MINOR: u8 = 4;

/// Gives the minor revision whose rules the map is held to.
pub fn check(root: Element) -> u8 {
    if root.child("road").is_none() {
        root.warning(rules::NO_ROADS, "the map has no <road>; expected at least one".into());
    }
    if let Some(stray) = root.child("geoReference") {
        stray.note(rules::ASSUMED, "<geoReference> belongs in <header>, and is read as if it were there".into());
    }
    for definition in root.grandchildren("header", "geoReference").chain(root.children("geoReference")) {
        let text = definition.content();
        if text.contains("+lat_0") && !text.contains("+proj") {
            definition
                .note(rules::ASSUMED, "<geoReference> has no +proj; transverse Mercator on WGS 84 is used".into());
        }
    }
    let Some(header) = root.child("header") else {
        root.error(asam::HEADER, "<OpenDRIVE> has no <header>; expected one as its first child".into());
        return ASSUMED_MINOR;
    };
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
