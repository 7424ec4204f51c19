//! The only list of the formats that can be read.

use roadlens_format::Profile;
use roadlens_input::Formats;
use roadlens_source::Rule;

/// The first also reads any file that none recognises, and says what is wrong with it.
pub const FORMATS: Formats =
    &[&roadlens_opendrive::OpenDrive, &roadlens_lanelet2::Lanelet2, &roadlens_vectormap::VectorMap];

pub const PROFILES: &[Profile] = &[roadlens_autoware::AUTOWARE];

/// Gives the rules of [`rules`], and those of every profile.
pub fn rules_with_profiles() -> Vec<Rule> {
    let of_profiles = PROFILES.iter().flat_map(|profile| profile.rules.iter().copied().flatten());
    rules().chain(of_profiles.map(|(rule, _)| *rule)).collect()
}

/// Gives every rule that a finding can have without a profile.
pub fn rules() -> impl Iterator<Item = Rule> {
    let shared = [roadlens_source::rules::ALL, roadlens_network::rules::ALL, roadlens_sim::rules::ALL];
    let of_formats = FORMATS.iter().flat_map(|format| format.description().rules.iter().copied());
    shared.into_iter().chain(of_formats).flatten().copied()
}
