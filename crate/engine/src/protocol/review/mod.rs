//! The requests of the review module: tables, comparisons, checks by a profile or by settings, reports and SVG.

mod comparison;
mod listing;
mod session;

use roadlens_check::FindingGroup;
use roadlens_figure::FigureOptions;
use roadlens_gate::Settings;
use roadlens_report::Entry;
use roadlens_table::TableKind;

pub use self::session::ReviewSession;
use self::{
    comparison::Compared,
    listing::{TablePage, TableQuery},
};
use super::{files::read_sent, queries::Colouring, table::requests};

requests! { ReviewSession, |session, host|
    /// The other requests need this one first.
    loadSnapshot() [files] -> () = *session = ReviewSession::of(read_sent(host)?);
    /// Gives the kind of the first table that has all the columns of a filter.
    tableFor(filter: String) -> TableKind = listing::table_for(&filter)?;
    tablePage(query: TableQuery, first: usize, count: usize) -> TablePage = session.listing(&query)?.page(first, count);
    /// Colours the lanes of the rows that pass, and gives the places of those rows.
    tableMarks(query: TableQuery) -> (Colouring, Vec<[f64; 3]>) = session.listing(&query)?.marks();
    tableCsv(query: TableQuery) [blob] -> () = session.listing(&query)?.write_csv(host)?;
    /// The file is the snapshot of the old version. Each version has the id of its format.
    compare(formats: [String; 2], tolerance: f64) [files] -> Compared = session.compare(read_sent(host)?, &formats, tolerance)?;
    /// The file is a `roadlens.toml`.
    readSettings() [files] -> Settings = session::settings(host, 0)?;
    /// The files are the engine's `profileInput` and a `roadlens.toml`, of which either may be empty. Lines are left to the page.
    checkBy(profile: Option<String>) [files, background] -> Vec<FindingGroup> = session.check_by(profile, host)?;
    /// Each entry that is a change has its index. The blob is CSV, or else HTML to append to a saved page.
    report(title: String, entries: Vec<(Entry, Option<usize>)>, is_csv: bool) [blob] -> () =
        session.report(title, entries, is_csv, host)?;
    /// The size is in CSS pixels.
    svg(options: FigureOptions, size: [u32; 2]) [blob] -> () = session.svg(&options, size, host)?;
}
