use roadlens_network::NameError;

/// Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum FigureError {
    #[error("{option} \"{value}\" is not understood; expected {expected}")]
    Option { option: &'static str, value: String, expected: String },
    #[error("the annotations are not understood: {0}")]
    Annotations(String),
    #[error("there is no route from {0} to {1}")]
    NoRoute(String, String),
    #[error(transparent)]
    Name(#[from] NameError),
}

impl FigureError {
    pub(crate) fn option(option: &'static str, value: &str, expected: impl Into<String>) -> Self {
        Self::Option { option, value: value.chars().take(60).collect(), expected: expected.into() }
    }
}
