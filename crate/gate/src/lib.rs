//! A team's settings for checks, and the findings that a baseline knows. Internal: not a public interface.

mod baseline;
mod settings;
mod severity;
mod threshold;

pub use baseline::{Baseline, Known};
pub use settings::{SETTINGS_FILE, Settings, SettingsError, find_rules};
