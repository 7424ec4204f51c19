mod lane_graph;
mod obj;

use std::io::{self, Write};

use crate::Map;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    LaneGraph,
    Obj,
}

impl ExportFormat {
    pub const BY_ENDING: [(&str, Self); 2] = [("json", Self::LaneGraph), ("obj", Self::Obj)];
}

impl Map {
    pub fn export(&self, format: ExportFormat, out: &mut impl Write) -> io::Result<()> {
        match format {
            ExportFormat::LaneGraph => lane_graph::write(&self.network, out),
            ExportFormat::Obj => obj::write(&self.network, out),
        }
    }
}
