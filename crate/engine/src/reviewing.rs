//! Comparing maps, and checking them by a profile or by a team's settings.

use roadlens_check::{Finding, describe};
use roadlens_diff::Version;
use roadlens_gate::{Settings, SettingsError};
use roadlens_network::SnapshotError;
use roadlens_source::{Findings, Source};

use crate::{Map, MapSnapshot, PROFILES, rules_with_profiles};

pub fn read_settings(bytes: Vec<u8>) -> Result<Settings, SettingsError> {
    Settings::read(bytes, &rules_with_profiles(), &Vec::from_iter(PROFILES.iter().map(|profile| profile.name)))
}

impl MapSnapshot {
    pub fn version<'a>(&'a self, format: &'a str) -> Version<'a> {
        let Self { network, georeference, is_frame_arbitrary, .. } = self;
        Version { network, georeference: georeference.as_ref(), format, is_frame_arbitrary: *is_frame_arbitrary }
    }

    /// Gives the findings of the thresholds, and of the profile if there is `input` for it.
    pub(crate) fn check_by(
        &self,
        settings: &Settings,
        input: &[u8],
        source: &Source,
    ) -> Result<Vec<Finding>, SnapshotError> {
        let findings = Findings::default();
        if let Some(profile) =
            PROFILES.iter().find(|profile| Some(profile.name) == settings.profile && !input.is_empty())
        {
            (profile.check)(input, &findings)?;
        }
        settings.check_thresholds(&self.network, &findings);
        Ok(describe(findings, &self.network, source))
    }
}

impl Map {
    pub fn version(&self) -> Version<'_> {
        self.shared.version(self.format.id)
    }

    pub(crate) fn profile_input(&self) -> Result<Vec<u8>, SnapshotError> {
        self.parsed.document.profile_input()
    }

    /// Gives the findings that settings add to those of [`Self::check`]. A profile for another format adds none.
    pub fn check_by(&self, settings: &Settings) -> Result<Vec<Finding>, SnapshotError> {
        let applies = PROFILES.iter().any(|it| Some(it.name) == settings.profile && it.format == self.format.id);
        self.shared.check_by(settings, &if applies { self.profile_input()? } else { Vec::new() }, self.source())
    }
}
