use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A file can make up any number of names, of any length.
const MAX_NAMES: usize = 100;
const MAX_NAME_BYTES: usize = 80;

/// Counts things by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NameCounts(BTreeMap<String, usize>);

impl NameCounts {
    pub fn add(&mut self, name: &str, count: usize) {
        let name = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
        if let Some(known) = self.0.get_mut(name) {
            *known += count;
        } else {
            *self.0.entry(if self.0.len() < MAX_NAMES { name } else { "others" }.to_owned()).or_default() += count;
        }
    }

    pub fn append(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, count)| self.add(name, *count));
    }

    pub fn into_counts(self) -> BTreeMap<String, usize> {
        self.0
    }
}
