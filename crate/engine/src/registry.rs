//! The only list of the formats that can be read.

use roadlens_format::{Format, FormatDescription, Profile};
use roadlens_input::Formats;
use roadlens_source::Rule;

macro_rules! formats {
    ($($format:path),+) => {
        /// The first also reads any file that none recognises, and says what is wrong with it. Of two that recognise a
        /// file the later reads it, so a dialect comes after its base.
        pub const FORMATS: Formats = &[$(&$format),+];

        /// A module that used [`FORMATS`] for these would have to carry every reader.
        fn descriptions() -> Vec<&'static FormatDescription> {
            vec![$(Format::description(&$format)),+]
        }
    };
}

formats!(
    roadlens_opendrive::OpenDrive,
    roadlens_lanelet2::Lanelet2,
    roadlens_vectormap::VectorMap,
    roadlens_apollo::Apollo
);

pub const PROFILES: &[Profile] = &[roadlens_autoware::AUTOWARE];

/// Gives the rules of [`rules`], and those of every profile.
pub fn rules_with_profiles() -> Vec<Rule> {
    let of_profiles = PROFILES.iter().flat_map(|profile| profile.rules.iter().copied().flatten());
    rules().chain(of_profiles.map(|(rule, _)| *rule)).collect()
}

/// Gives every rule that a finding can have without a profile.
pub fn rules() -> impl Iterator<Item = Rule> {
    let shared = [roadlens_source::rules::ALL, roadlens_network::rules::ALL, roadlens_sim::rules::ALL];
    let of_formats = descriptions().into_iter().flat_map(|format| format.rules.iter().copied());
    shared.into_iter().chain(of_formats).flatten().copied()
}
