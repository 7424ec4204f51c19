use roadlens_table::FilterError;

/// Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("line {0}: {1}")]
    Syntax(u32, String),
    #[error("it has version {0}, and is for a newer Roadlens than this one")]
    Version(u32),
    #[error("there is no rule \"{0}\"; `roadlens rules` lists them")]
    NoRule(String),
    #[error("there is no profile \"{0}\"; expected {1}")]
    NoProfile(String, String),
    #[error("a threshold is called \"{0}\"; expected letters, digits and hyphens")]
    ThresholdName(String),
    #[error("two thresholds are called \"{0}\"")]
    RepeatedName(String),
    #[error("threshold {0}: {1}")]
    Condition(String, FilterError),
}
