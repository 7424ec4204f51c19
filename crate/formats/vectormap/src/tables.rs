use std::collections::HashMap;

use glam::DVec3;
use roadlens_network::Details;
use roadlens_source::{
    Findings, MAX_COORDINATE, NameCounts, ReadError, Row, Source, Span, Table, over_limit, parse_number,
};

use crate::rules;

/// This limit is for all tables together. It and the next are above what a real map at the size limit has.
const MAX_ROWS: usize = 20_000_000;
/// This limit is for rows that become lanes, lines, areas and signals, which take far more memory than the row.
const MAX_ITEM_ROWS: usize = 5_000_000;
/// The rows of these tables are only looked up.
const GEOMETRY_TABLES: [&str; 6] = ["point", "node", "dtlane", "line", "area", "vector"];

/// These tables are read. Each must have the listed columns, of which the first is its id.
const COLUMNS: &[(&str, &[&str])] = &[
    ("point", &["PID", "Bx", "Ly"]),
    ("node", &["NID", "PID"]),
    ("lane", &["LnID", "BNID", "FNID"]),
    ("dtlane", &["DID", "LW", "RW"]),
    ("line", &["LID", "BPID", "FPID"]),
    ("area", &["AID", "SLID", "ELID"]),
    ("whiteline", &["ID", "LID"]),
    ("stopline", &["ID", "LID"]),
    ("roadedge", &["ID", "LID"]),
    ("curb", &["ID", "LID"]),
    ("vector", &["VID", "PID"]),
    ("pole", &["PLID", "VID"]),
    ("signaldata", &["ID", "VID", "Type"]),
    ("roadsign", &["ID", "VID", "Type"]),
    ("wayarea", &["WAID", "AID"]),
    ("intersection", &["ID", "AID"]),
    ("zebrazone", &["ID", "AID"]),
    ("crosswalk", &["ID", "AID"]),
    ("road_surface_mark", &["ID", "AID"]),
    ("gutter", &["ID", "AID"]),
    ("guardrail", &["ID", "AID"]),
    ("sidewalk", &["ID", "AID"]),
];

/// These columns affect traffic, and may be missing or empty. Text in one would otherwise count as no value.
const OPTIONAL_NUMBERS: &str =
    "LimitVel Lno LaneChgFG BLID BLID2 BLID3 BLID4 FLID FLID2 FLID3 FLID4 TLID SignID LinkID";

struct Keyed<'a> {
    table: Table<'a>,
    /// This maps each id to the index of its usable row.
    indices: HashMap<i64, usize>,
    id_column: &'static str,
}

/// A map's tables, joined by id. Id 0 means none.
pub struct Tables<'a> {
    tables: HashMap<&'static str, Keyed<'a>>,
    pub findings: &'a Findings,
}

pub fn id(row: Row, column: &str) -> Option<i64> {
    row.number(column).filter(|id| *id != 0.0 && id.fract() == 0.0).map(|id| id as i64)
}

/// The row's fields are read again from its span when they are asked for. Only a name is kept, to be searched for.
pub fn details(row: Row) -> Details {
    let name = Some(row.text("name")).filter(|name| !name.is_empty());
    Details { tags: Vec::from_iter(name.map(|name| ("name".into(), name.into()))), ..Details::at(row.span()) }
}

/// Counts the rows of the tables that are not read.
pub fn unread(source: &Source, files: &[(String, Span)]) -> NameCounts {
    let mut tally = NameCounts::default();
    for (name, span) in files.iter().filter(|(name, _)| COLUMNS.iter().all(|(known, _)| known != name)) {
        let lines = source.text()[span.start as usize..span.end as usize].split(['\r', '\n']);
        let rows = lines.filter(|line| !line.trim().is_empty()).skip(1).count();
        if rows > 0 {
            tally.add(&format!("rows of {name}.csv"), rows);
        }
    }
    tally
}

impl<'a> Tables<'a> {
    pub fn parse(source: &'a Source, files: &[(String, Span)], findings: &'a Findings) -> Result<Self, ReadError> {
        let (mut tables, mut rows, mut item_rows) = (HashMap::new(), 0, 0);
        for (name, span) in files {
            let Some(&(name, columns)) = COLUMNS.iter().find(|(known, _)| known == name) else {
                if name != "idx" {
                    findings.note(*span, rules::UNREAD_TABLE, format!("the table {name} is not read"));
                }
                continue;
            };
            let Some(table) = Table::parse(source, *span, columns) else {
                let message = format!("{name}.csv has no header with the columns {}", columns.join(", "));
                if name == "point" {
                    return Err(ReadError::new(message));
                }
                findings.error(*span, rules::TABLE_HEADER, message + ", and is left out");
                continue;
            };
            rows += table.rows().len();
            item_rows += if GEOMETRY_TABLES.contains(&name) { 0 } else { table.rows().len() };
            if rows > MAX_ROWS {
                return Err(over_limit(MAX_ROWS, "rows"));
            } else if item_rows > MAX_ITEM_ROWS {
                return Err(over_limit(MAX_ITEM_ROWS, "rows of lanes, lines, areas and signals"));
            }
            if tables.insert(name, Keyed::new(table, columns[0], findings)).is_some() {
                return Err(ReadError::new(format!("{name}.csv is there twice; open one Vector Map at a time")));
            }
        }
        if !tables.contains_key("point") || tables.len() == 1 {
            return Err(ReadError::new(
                "a Vector Map needs point.csv with its other tables; open them all together, or their folder",
            ));
        }
        Ok(Self { tables, findings })
    }

    pub fn count(&self, table: &str) -> usize {
        self.tables.get(table).map_or(0, |keyed| keyed.table.rows().len())
    }

    /// Returns the usable rows, in file order.
    pub fn rows(&self, table: &str) -> impl Iterator<Item = Row<'_>> + use<'_, 'a> {
        self.tables.get(table).into_iter().flat_map(|keyed| {
            let is_usable = |(index, row): &(usize, Row)| {
                id(*row, keyed.id_column).is_some_and(|id| keyed.indices.get(&id) == Some(index))
            };
            keyed.table.rows().enumerate().filter(is_usable).map(|(_, row)| row)
        })
    }

    pub fn find(&self, table: &str, id: i64) -> Option<Row<'_>> {
        let keyed = self.tables.get(table)?;
        keyed.table.row(*keyed.indices.get(&id)?)
    }

    /// Returns the row of another table that a column names. One that is not there is reported.
    pub fn follow(&self, row: Row, column: &str, table: &str) -> Option<Row<'_>> {
        let found = id(row, column).and_then(|id| self.find(table, id));
        if found.is_none() {
            let message = format!("{column} \"{}\" is not in {table}.csv; the row is left out", row.text(column));
            self.findings.error(row.span(), rules::DANGLING, message);
        }
        found
    }

    /// Returns the point that a column names. Bx is north and Ly is east.
    pub fn point(&self, row: Row, column: &str) -> Option<DVec3> {
        let point = self.follow(row, column, "point")?;
        let height = if point.text("H").is_empty() { Some(0.0) } else { point.number("H") };
        let position = point.number("Ly").zip(point.number("Bx")).zip(height).map(|((x, y), z)| DVec3::new(x, y, z));
        let position = position.filter(|position| position.abs().max_element() <= MAX_COORDINATE);
        if position.is_none() {
            self.findings.error(
                point.span(),
                rules::NOT_A_NUMBER,
                "Bx, Ly or H is not a usable number; the point is left out".into(),
            );
        }
        position
    }
}

fn report_text_in_numbers(table: &Table, findings: &Findings) {
    let is_number = |name: &&str| OPTIONAL_NUMBERS.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    let columns: Vec<_> = table.columns().map(|name| Some(name).filter(is_number)).collect();
    for row in table.rows().filter(|row| row.fault().is_none()) {
        for (name, text) in columns.iter().zip(row.fields()).filter_map(|(name, text)| Some(((*name)?, text))) {
            if !text.is_empty() && parse_number(text).is_none() {
                let message = format!("{name} is \"{text}\", not a number; the value is left out");
                findings.error(row.span(), rules::NOT_A_NUMBER, message);
            }
        }
    }
}

impl<'a> Keyed<'a> {
    fn new(table: Table<'a>, id_column: &'static str, findings: &Findings) -> Self {
        report_text_in_numbers(&table, findings);
        let mut indices = HashMap::with_capacity(table.rows().len());
        for (index, row) in table.rows().enumerate() {
            let (rule, problem) = match (row.fault(), id(row, id_column)) {
                (Some(fault), _) => (rules::TABLE_FIELDS, fault.to_owned()),
                (_, None) => (rules::NOT_A_NUMBER, format!("{id_column} is \"{}\", not an id.", row.text(id_column))),
                (_, Some(id)) if *indices.entry(id).or_insert(index) != index => {
                    (rules::REPEATED_ID, format!("{id_column} {id} is taken."))
                }
                _ => continue,
            };
            findings.error(row.span(), rule, format!("{problem} The row is left out"));
        }
        Self { table, indices, id_column }
    }
}
