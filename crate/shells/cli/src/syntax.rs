//! Spells an option in a message as the user has to write it.

#[derive(Clone, Copy)]
pub enum Syntax {
    /// The command takes `--time-unit ms`.
    Flags,
    /// Python takes `time_unit="ms"`.
    Keywords,
}

impl Syntax {
    pub(crate) fn name(self, option: &str) -> String {
        match self {
            Self::Flags => format!("--{option}"),
            Self::Keywords => option.replace('-', "_"),
        }
    }

    /// Spells an option with a word, a number, or a pair with a comma.
    pub(crate) fn given(self, option: &str, value: &str) -> String {
        let name = self.name(option);
        match self {
            Self::Flags => format!("{name} {value}"),
            Self::Keywords if value.contains(',') => format!("{name}=({})", value.replace(',', ", ")),
            Self::Keywords if value.parse::<f64>().is_ok() => format!("{name}={value}"),
            Self::Keywords => format!("{name}=\"{value}\""),
        }
    }

    /// Spells an option that maps each key to a name of the user's.
    pub(crate) fn mapping(self, option: &str, keys: impl Iterator<Item = String>) -> String {
        let name = self.name(option);
        match self {
            Self::Flags => self.list(keys.map(|key| format!("{name} {key}=NAME"))),
            Self::Keywords => format!("{name}={{{}}}", self.list(keys.map(|key| format!("\"{key}\": NAME")))),
        }
    }

    pub(crate) fn list(self, options: impl Iterator<Item = String>) -> String {
        Vec::from_iter(options).join(match self {
            Self::Flags => " ",
            Self::Keywords => ", ",
        })
    }
}
