//! Joins the options of `check` with the nearest `roadlens.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use roadlens_check::Severity;
use roadlens_engine::{PROFILES, read_settings, rules_with_profiles};
use roadlens_gate::{SETTINGS_FILE, Settings, find_rules};

use crate::Syntax;

#[derive(clap::Args)]
#[group(id = "rule options")]
pub struct Options {
    /// Leave out a rule's findings. Repeat it, or separate ids by commas; an id may lose its prefix
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub ignore: Vec<String>,
    /// Turn on a rule that is opt-in, or that the settings ignore
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub enable: Vec<String>,
    /// Add the rules of another program
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(PROFILES.iter().map(|it| (it.name, it.name)).collect()))]
    pub profile: Option<&'static str>,
    /// The least severity that makes the exit status 1 [default: error]
    #[arg(long, value_name = "SEVERITY", ignore_case = true, value_parser = one_of(Severity::ALL.map(|it| (it.name(), it)).into()))]
    pub fail_on: Option<Severity>,
    /// The team's settings [default: the nearest roadlens.toml, from the map's folder upward]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

fn one_of<T: Copy + Send + Sync + 'static>(choices: Vec<(&'static str, T)>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(move |text| {
        choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(&text))
            .map(|(_, value)| *value)
            .ok_or("it is unknown")
    })
}

impl Options {
    pub fn settings_for(&self, map: &Path, syntax: Syntax) -> Result<Settings> {
        let nearest =
            || map.canonicalize().ok()?.ancestors().map(|folder| folder.join(SETTINGS_FILE)).find(|it| it.is_file());
        let read = |path: &Path| -> Result<_> { Ok(read_settings(std::fs::read(path)?)?) };
        let file =
            self.config.clone().or_else(nearest).map(|path| read(&path).with_context(|| path.display().to_string()));
        let mut settings = file.transpose()?.unwrap_or_default();
        let rules = [rules_with_profiles(), settings.own_rules().collect()].concat();
        for name in &self.enable {
            let ids = find_rules(name, &rules).context(syntax.name("enable"))?;
            settings.ignored.retain(|id| !ids.contains(id));
            settings.enabled.extend(ids);
        }
        for name in &self.ignore {
            settings.ignored.extend(find_rules(name, &rules).context(syntax.name("ignore"))?);
        }
        (settings.profile, settings.fail_on) = (self.profile.or(settings.profile), self.fail_on.or(settings.fail_on));
        Ok(settings)
    }
}
