//! Rules of another program, which the user turns on. They are no part of a format, so that no reader brings their code.

use roadlens_network::SnapshotError;
use roadlens_source::{Findings, Rule, Severity};

pub struct Profile {
    /// The name is public. The id of each rule starts with it and a colon.
    pub name: &'static str,
    /// It checks maps of the format with this id.
    pub format: &'static str,
    pub rules: &'static [&'static [(Rule, Severity)]],
    /// This takes what [`crate::Document::profile_input`] gives.
    pub check: fn(&[u8], &Findings) -> Result<(), SnapshotError>,
}
