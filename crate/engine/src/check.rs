//! Everything that is wrong with a map.

use roadlens_network::{Item, Network};
use roadlens_source::{FindingSite, Findings, ReadError, Rule, Source, Span};
use serde::Serialize;

use crate::{
    InputFile,
    input::Inputs,
    read::{Purpose, read},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finding {
    /// Where the map has several.
    pub file: Option<String>,
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    pub line: u32,
    pub column: u32,
    pub position: Option<[f64; 3]>,
    /// The name of the lane or other item that it is on.
    pub item: Option<String>,
    /// How many more of this rule and severity are not listed.
    pub unlisted: usize,
    #[serde(skip)]
    pub span: Span,
}

/// Every rule that a finding can have.
pub fn rules() -> impl Iterator<Item = Rule> {
    let of_formats = [roadlens_opendrive::rules::ALL, roadlens_lanelet2::rules::ALL, roadlens_vectormap::rules::ALL];
    let shared = [roadlens_source::rules::ALL, roadlens_network::rules::ALL, roadlens_sim::rules::ALL];
    shared.into_iter().chain(of_formats).chain([roadlens_opendrive::asam::ALL]).flatten().copied()
}

impl From<ReadError> for Finding {
    fn from(ReadError { rule, cause, place }: ReadError) -> Self {
        let (line, column) = place.map_or((1, 1), |place| (place.line, place.column));
        let (file, position, item, unlisted, span) = Default::default();
        Self {
            file,
            rule: rule.id,
            severity: Severity::Error,
            message: cause,
            line,
            column,
            position,
            item,
            unlisted,
            span,
        }
    }
}

/// Reads a map for its faults alone. They come in the order of the file.
pub fn check(files: Vec<InputFile>) -> Result<Vec<Finding>, ReadError> {
    let (mut source, findings) = (Source::default(), Findings::default());
    let contents = read(Inputs::sort(files)?, Purpose::Check, &mut source, &findings, &|_| ())?;
    let network = &contents.network;
    network.check(&contents.explained, &findings);
    roadlens_mesh::check_junctions(network, &findings);
    findings.place(|sites| place_on_items(network, sites));
    Ok(describe(findings, &source))
}

/// In the order of the file.
pub(crate) fn describe(findings: Findings, source: &Source) -> Vec<Finding> {
    let describe = |roadlens_source::Finding { rule, severity, message, site, unlisted }| {
        let FindingSite { span, position, item, .. } = site;
        let (file, place) = (source.file_name(span).map(str::to_owned), source.place(span));
        let severity = match severity {
            roadlens_source::Severity::Error => Severity::Error,
            roadlens_source::Severity::Warning => Severity::Warning,
            roadlens_source::Severity::Note => Severity::Note,
        };
        let (line, column) = (place.line, place.column);
        Finding { file, rule: rule.id, severity, message, line, column, position, item, unlisted, span }
    };
    findings.into_sorted().into_iter().map(describe).collect()
}

/// Puts each site on the item in whose text it stands.
fn place_on_items(network: &Network, sites: &mut [&mut FindingSite]) {
    let lanes = network.lane_ids().map(Item::Lane);
    let mut items: Vec<_> =
        lanes.chain(network.object_ids().map(Item::Object)).chain(network.signal_ids().map(Item::Signal)).collect();
    items.sort_by_key(|item| network.details(*item).span.start);
    for site in sites {
        let before = &items[..items.partition_point(|item| network.details(*item).span.start <= site.span.start)];
        if let Some(&item) = before.last().filter(|item| network.details(**item).span.holds(site.span)) {
            (site.position, site.item) = (Some(network.position(item).into()), Some(network.item_name(item)));
        }
    }
}
