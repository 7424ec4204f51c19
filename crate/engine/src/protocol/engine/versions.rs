//! The versions of the map in one engine module. After an edit there are two, until the new one is on screen.

use roadlens_source::SharedEnds;

use super::MapSession;
use crate::protocol::{RequestError, table::requests};

pub struct EngineSession {
    versions: Vec<(u32, MapSession)>,
    chosen: u32,
}

impl Default for EngineSession {
    fn default() -> Self {
        Self { versions: vec![(0, MapSession::default())], chosen: 0 }
    }
}

impl EngineSession {
    fn chosen(&mut self) -> Result<&mut MapSession, RequestError> {
        let found = self.versions.iter_mut().find(|(number, _)| *number == self.chosen);
        found.map(|(_, version)| version).ok_or(RequestError::NoMap)
    }

    fn add(&mut self, number: u32, shared: SharedEnds) -> Result<(), RequestError> {
        let next = self.chosen()?.next_version(shared)?;
        self.versions.push((number, next));
        Ok(())
    }
}

requests! { EngineSession, |session, host| [else session.chosen()?]
    /// Other requests go to this version from now on. The first has the number 0.
    chooseVersion(number: u32) -> () = session.chosen = number;
    /// Adds a version that has no files yet. It will read and mesh only where they differ from those of the chosen one.
    /// Their texts are known to share so many bytes at the start and at the end.
    addVersion(number: u32, head: usize, tail: usize) -> () = session.add(number, SharedEnds(head, tail))?;
    closeVersion(number: u32) [tile] -> () = session.versions.retain(|(own, _)| *own != number);
}
