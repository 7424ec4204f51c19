//! The only list of the formats that can be read.

use roadlens_input::Formats;
use roadlens_source::Rule;

/// The first also reads any file that none recognises, and says what is wrong with it.
pub const FORMATS: Formats =
    &[&roadlens_opendrive::OpenDrive, &roadlens_lanelet2::Lanelet2, &roadlens_vectormap::VectorMap];

/// Gives every rule that a finding can have.
pub fn rules() -> impl Iterator<Item = Rule> {
    let shared = [roadlens_source::rules::ALL, roadlens_network::rules::ALL, roadlens_sim::rules::ALL];
    let of_formats = FORMATS.iter().flat_map(|format| format.description().rules.iter().copied());
    shared.into_iter().chain(of_formats).flatten().copied()
}
