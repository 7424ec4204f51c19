//! A team's settings for checks, and the findings that a baseline knows. Internal: not a public interface.

mod baseline;
mod error;
mod settings;
mod severity;
mod threshold;

pub use baseline::Baseline;
pub use error::SettingsError;
pub use settings::{SETTINGS_FILE, Settings, find_rules};
