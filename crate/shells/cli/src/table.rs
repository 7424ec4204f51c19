//! The `table` verb.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use roadlens_table::{Filter, Table, TableKind};
use serde_json::{Map, json};

use crate::{Syntax, files, print_json, progress};

#[derive(clap::Args)]
pub struct Options {
    #[arg(help = files::MAP_HELP)]
    map: PathBuf,
    /// What each row stands for
    #[arg(long, value_name = "ITEMS", default_value = "lanes", ignore_case = true, value_parser = kinds())]
    of: TableKind,
    /// Keep the rows that pass an expression, such as 'min_radius < 30 and type = driving'
    #[arg(long = "where", value_name = "EXPRESSION")]
    filter: Option<String>,
    /// Sort by a column. A minus before its name makes the values fall
    #[arg(long, value_name = "COLUMN", allow_hyphen_values = true)]
    sort: Option<String>,
}

fn kinds() -> impl TypedValueParser<Value = TableKind> {
    let named = |name: String| TableKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(TableKind::ALL.map(TableKind::name)).map(move |name| named(name).unwrap_or_default())
}

/// Gives the filter and the order that [`Table::select`] takes.
pub fn parse_query(
    kind: TableKind,
    filter: Option<&str>,
    sort: Option<&str>,
    syntax: Syntax,
) -> Result<(Filter, Option<(usize, bool)>)> {
    let filter = Filter::parse(filter.unwrap_or_default(), kind).context(syntax.name("where"))?;
    let order = |name: &str| kind.column(name.trim_start_matches('-')).map(|column| (column, name.starts_with('-')));
    Ok((filter, sort.map(order).transpose().context(syntax.name("sort"))?))
}

pub fn run(
    Options { map, of: kind, filter, sort }: &Options,
    elevation: Option<&Path>,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let (filter, order) = parse_query(*kind, filter.as_deref(), sort.as_deref(), Syntax::Flags)?;
    let map = files::open(map, elevation)?;
    let table = progress::during("Measuring", || Table::new(map.network(), *kind));
    let rows = table.select(&filter, order);
    if !json {
        return Ok(table.write_csv(&rows, roadlens_source::spreadsheet_text, out)?);
    }
    let objects = rows.iter().map(|row| {
        let cells = || kind.columns().iter().map(|column| column.name.to_owned()).zip(&row.cells);
        let positions: Map<_, _> = cells().filter_map(|(name, cell)| Some((name, json!(cell.position?)))).collect();
        cells().map(|(name, cell)| (name, json!(cell.value))).chain([("positions".into(), positions.into())]).collect()
    });
    Ok(print_json(&objects.collect::<Vec<Map<_, _>>>(), out)?)
}
