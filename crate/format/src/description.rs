//! What is known of a format before any file is read. The page gets the same facts.

use roadlens_source::Rule;
use serde::Serialize;

/// Another way to read one file, which the user can turn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Variant {
    /// Links and options hold this name.
    pub name: &'static str,
    pub label: &'static str,
}

/// How a map of one format lies in files. Extensions are in lower case, without the dot.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum FileLayout {
    /// The map is one file, of text or binary. A new file gets the first extension.
    Single { extensions: &'static [&'static str] },
    /// The map is all tables of one folder, which must hold the main one.
    Tables { extension: &'static str, main_stem: &'static str },
    /// The map is one file, whose extension says nothing. Its folder may hold it under each of the extensions, of which
    /// earlier ones are preferred, and under the derived stems, which are opened only for want of any other map.
    Named { main_stem: &'static str, derived_stems: &'static [&'static str], extensions: &'static [&'static str] },
}

/// The optional parts of [`crate::Document`] and [`crate::Editor`] that a format has.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Capabilities {
    pub can_edit: bool,
    pub can_edit_tags: bool,
    pub can_move_points: bool,
    pub can_attach_lights: bool,
    pub can_cut: bool,
    /// Its lanes belong to roads with reference lines.
    pub has_roads: bool,
    /// Autoware's projector file says where its maps lie.
    pub takes_projector: bool,
}

impl Capabilities {
    pub const NONE: Self = Self {
        can_edit: false,
        can_edit_tags: false,
        can_move_points: false,
        can_attach_lights: false,
        can_cut: false,
        has_roads: false,
        takes_projector: false,
    };
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FormatDescription {
    /// The id is public, as the `format` of a map's info.
    pub id: &'static str,
    pub title: &'static str,
    /// A sentence calls one map of it so, as in "a Vector Map".
    pub noun: &'static str,
    pub files: FileLayout,
    pub capabilities: Capabilities,
    pub variants: &'static [Variant],
    /// The findings of the rules with these ids are shown only to those who ask for them.
    #[serde(rename = "optInRules")]
    pub opt_in_rules: &'static [&'static str],
    /// An XML format has this root element.
    #[serde(skip)]
    pub root: Option<&'static str>,
    /// The editor offers these types for a lane.
    #[serde(skip)]
    pub lane_types: &'static [&'static str],
    /// Its findings have these rules, beside those that all formats share.
    #[serde(skip)]
    pub rules: &'static [&'static [Rule]],
}

impl FormatDescription {
    /// These extensions alone say that a file is such a map.
    pub fn extensions(&self) -> &'static [&'static str] {
        match self.files {
            FileLayout::Single { extensions } => extensions,
            FileLayout::Tables { .. } | FileLayout::Named { .. } => &[],
        }
    }

    /// Gives the place of a name among those that a folder may hold the map under, from the preferred one.
    pub fn place_of_name(&self, stem: &str, extension: &str) -> Option<[usize; 2]> {
        let FileLayout::Named { main_stem, derived_stems, extensions } = self.files else { return None };
        let stem = [main_stem].iter().chain(derived_stems).position(|own| *own == stem)?;
        Some([stem, extensions.iter().position(|own| *own == extension)?])
    }

    pub fn has_tables_with(&self, wanted: &str) -> bool {
        matches!(self.files, FileLayout::Tables { extension, .. } if extension == wanted)
    }
}
