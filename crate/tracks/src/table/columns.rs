//! Finds the column of each quantity in a header.

use std::collections::BTreeMap;

use super::{
    names::{ColumnName, NAMES, Role},
    rows::Row,
};
use crate::{Quantity, Question, TrackError};

/// Two columns that may both hold one of these are asked about. Of two for another role, the first is taken.
const ASKED: [(Quantity, &str); 7] = [
    (Quantity::Time, "the time"),
    (Quantity::Track, "the id"),
    (Quantity::X, "x"),
    (Quantity::Y, "y"),
    (Quantity::Lat, "the latitude"),
    (Quantity::Lon, "the longitude"),
    (Quantity::Heading, "the heading"),
];
/// Each block searches the columns outside any again, so only this many are kept.
const MAX_COMMON: usize = 32;

/// The index of each role's column, for one pose of a row.
#[derive(Clone, Copy)]
pub struct Columns([Option<usize>; NAMES.len()]);

impl std::ops::Index<Role> for Columns {
    type Output = Option<usize>;

    fn index(&self, role: Role) -> &Option<usize> {
        &self.0[role as usize]
    }
}

pub struct Header {
    pub names: Vec<ColumnName>,
    /// There is at least one block, and each has an x and a y.
    pub blocks: Vec<Columns>,
    /// The x and y are then the longitude and the latitude.
    pub is_geographic: bool,
}

fn ambiguity(names: &[ColumnName], [first, second]: [usize; 2], (quantity, what): (Quantity, &str)) -> TrackError {
    let columns = [first, second].map(|index| names[index].text.clone());
    let message = format!("\"{}\" and \"{}\" may both be {what}", columns[0], columns[1]);
    TrackError::Ambiguous {
        message,
        question: Question::Column { quantities: vec![quantity], columns: columns.into() },
    }
}

fn may_have_role(name: &ColumnName, given: &[(Quantity, String)]) -> bool {
    let mut ranks = NAMES.iter().flat_map(|(_, ranks)| ranks.split('|')).chain(["h p r"]);
    ranks.any(|rank| name.is_one_of(rank)) || given.iter().any(|(_, own)| own.eq_ignore_ascii_case(&name.text))
}

/// `among` lists the indices of one block, and those outside any.
fn assign(names: &[ColumnName], among: &[usize], given: &[(Quantity, String)]) -> Result<Columns, TrackError> {
    let mut columns = [None; NAMES.len()];
    for (quantity, name) in given.iter().filter(|(_, name)| !name.is_empty()) {
        let find = |is_it: &dyn Fn(&str) -> bool| among.iter().copied().find(|index| is_it(&names[*index].text));
        let found = find(&|own| own == name).or_else(|| find(&|own| own.eq_ignore_ascii_case(name)));
        columns[Role::from(*quantity) as usize] = Some(found.ok_or_else(|| TrackError::NoColumn(name.clone()))?);
    }
    let taken = columns;
    for (role, ranks) in NAMES.into_iter().filter(|(role, _)| given.iter().all(|(own, _)| Role::from(*own) != *role)) {
        let fitting = |rank: &str| -> Vec<_> {
            let free = among.iter().copied().filter(|index| !taken.contains(&Some(*index)));
            free.filter(|index| names[*index].is_one_of(rank)).take(2).collect()
        };
        let found = ranks.split('|').map(fitting).find(|found| !found.is_empty()).unwrap_or_default();
        if let (&[first, second], Some(asked)) = (&found[..], ASKED.iter().find(|(own, _)| Role::from(*own) == role)) {
            return Err(ambiguity(names, [first, second], *asked));
        }
        // esmini's h, p and r are the three angles. Elsewhere, h may be a height.
        let is_angles = || role == Role::Heading && !fitting("p").is_empty() && !fitting("r").is_empty();
        columns[role as usize] = found.first().copied().or_else(|| is_angles().then(|| fitting("h").pop()).flatten());
    }
    Ok(Columns(columns))
}

impl Header {
    /// Gives nothing if the row names no position.
    pub fn read(row: &Row, given: &[(Quantity, String)]) -> Result<Option<Self>, TrackError> {
        let names: Vec<_> = (0..row.len()).map(|index| ColumnName::new(&row.text(index))).collect();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        names.iter().enumerate().for_each(|(index, name)| groups.entry(name.block).or_default().push(index));
        let mut common = groups.remove(&None).unwrap_or_default();
        if !groups.is_empty() {
            common.retain(|index| may_have_role(&names[*index], given));
            common.truncate(MAX_COMMON);
        }
        let own: Vec<_> = if groups.is_empty() { vec![Vec::new()] } else { groups.into_values().collect() };
        let blocks = own.iter().map(|own| assign(&names, &[&common[..], own].concat(), given));
        let mut blocks = blocks.collect::<Result<Vec<_>, _>>()?;
        let has = |columns: &Columns, roles: [Role; 2]| roles.iter().all(|role| columns[*role].is_some());
        let is_asked_for =
            given.iter().any(|(own, name)| matches!(own, Quantity::Lat | Quantity::Lon) && !name.is_empty());
        let is_geographic = is_asked_for || !has(&blocks[0], [Role::X, Role::Y]);
        for columns in blocks.iter_mut().filter(|_| is_geographic) {
            (columns.0[Role::X as usize], columns.0[Role::Y as usize]) = (columns[Role::Lon], columns[Role::Lat]);
        }
        blocks.retain(|columns| has(columns, [Role::X, Role::Y]));
        Ok((!blocks.is_empty()).then_some(Self { names, blocks, is_geographic }))
    }

    pub fn name(&self, role: Role) -> Option<&ColumnName> {
        self.blocks[0][role].map(|index| &self.names[index])
    }

    pub fn forget(&mut self, role: Role) {
        self.blocks.iter_mut().for_each(|columns| columns.0[role as usize] = None);
    }

    /// Takes a name as in [`NAMES`].
    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own.is_one_of(name))
    }
}
