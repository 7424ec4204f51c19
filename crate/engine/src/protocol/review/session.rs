//! The state of the review module.

use std::collections::HashMap;

use roadlens_check::{FindingGroup, digest};
use roadlens_diff::{Diff, OLD};
use roadlens_figure::{Figure, FigureOptions};
use roadlens_gate::Settings;
use roadlens_mesh::Tiling;
use roadlens_query::Queries;
use roadlens_report::{Entry, Report};
use roadlens_source::Source;
use roadlens_table::Table;

use super::{
    comparison::Compared,
    listing::{Listing, TableQuery},
};
use crate::{
    MapSnapshot, PROFILES,
    protocol::{Answer, Host, RequestError, files::read_start},
    read_settings, rules_with_profiles,
};

#[derive(Default)]
pub struct ReviewSession {
    map: Option<MapSnapshot>,
    /// Each table is made when it is first asked for.
    tables: HashMap<&'static str, Table>,
    /// This is the old version, and how the map differs from it.
    comparison: Option<(MapSnapshot, Diff)>,
}

pub fn settings(host: &dyn Host, file: usize) -> Answer<Settings> {
    Ok(read_settings(read_start(host, file, usize::MAX)?)?)
}

impl ReviewSession {
    pub(super) fn of(map: MapSnapshot) -> Self {
        Self { map: Some(map), ..Self::default() }
    }

    fn map(&self) -> Answer<&MapSnapshot> {
        self.map.as_ref().ok_or(RequestError::NoMap)
    }

    pub(super) fn listing(&mut self, query: &TableQuery) -> Answer<Listing<'_>> {
        let network = &self.map.as_ref().ok_or(RequestError::NoMap)?.network;
        let table = self.tables.entry(query.kind.name()).or_insert_with(|| Table::new(network, query.kind));
        Ok(Listing::new(network, table, query)?)
    }

    pub(super) fn compare(&mut self, old: MapSnapshot, formats: &[String; 2], tolerance: f64) -> Answer<Compared> {
        let new = self.map()?;
        let diff = Diff::new([old.version(&formats[0]), new.version(&formats[1])], tolerance);
        let compared = Compared::new(&diff, [&old.network, &new.network]);
        self.comparison = Some((old, diff));
        Ok(compared)
    }

    pub(super) fn check_by(&self, profile: Option<String>, host: &dyn Host) -> Answer<Vec<FindingGroup>> {
        let mut settings = settings(host, 1)?;
        settings.profile = PROFILES.iter().map(|known| known.name).find(|name| Some(*name) == profile.as_deref());
        let findings = self.map()?.check_by(&settings, &read_start(host, 0, usize::MAX)?, &Source::default())?;
        Ok(digest(findings, &[rules_with_profiles(), settings.own_rules().collect()].concat()))
    }

    pub(super) fn svg(&self, options: &FigureOptions, size: [u32; 2], host: &mut dyn Host) -> Answer<()> {
        let map = Queries::new(self.map()?.network.clone(), Default::default(), None, Default::default());
        let tiling = Tiling::new(map.network(), &|_| ()).without_first_tiles();
        let figure = Figure::from_above(&map, &tiling, options, size)?;
        Ok(host.write_all(figure.svg(&map, &tiling).as_bytes())?)
    }

    pub(super) fn report(
        &self,
        title: String,
        entries: Vec<(Entry, Option<usize>)>,
        is_csv: bool,
        host: &mut dyn Host,
    ) -> Answer<()> {
        let with_lines = |(entry, change): (Entry, Option<usize>)| {
            let Some(change) = change else { return Ok(entry) };
            let (old, diff) = self.comparison.as_ref().ok_or(RequestError::NoComparison)?;
            let change = diff.changes.get(change).ok_or(RequestError::NoComparison)?;
            Ok(Entry { earlier: diff.lines(change, OLD, &old.network), ..entry })
        };
        let (map, mut entries) = (self.map()?, entries.into_iter().map(with_lines).collect::<Answer<Vec<_>>>()?);
        Entry::number_repeats(&mut entries);
        let report = Report { title, entries, network: &map.network, georeference: map.georeference.as_ref() };
        Ok(if is_csv { report.write_csv(host) } else { host.write_all(report.html().as_bytes()) }?)
    }
}
