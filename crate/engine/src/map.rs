use std::cell::OnceCell;

use roadlens_mesh::TiledMap;
use roadlens_network::{LaneIndex, Network};
use roadlens_scene::{FeatureId, Tile};
use roadlens_source::{Finding, Findings, ReadError, Source, Xml};

use crate::Info;

/// The shares of reading at which the XML has been parsed, and the roads have been read.
const STAGES: [f64; 2] = [0.55, 0.9];

pub struct Map {
    pub(crate) source: Source,
    pub(crate) network: Network,
    pub(crate) info: Info,
    pub(crate) findings: Vec<Finding>,
    index: OnceCell<LaneIndex>,
}

impl Map {
    /// Tells the format by content. `progress` is told the share that has been read.
    pub fn open(bytes: &[u8], progress: &dyn Fn(f64)) -> Result<Self, ReadError> {
        let findings = Findings::default();
        let source = Source::decode(bytes, &findings)?;
        let model = {
            let xml = Xml::parse(&source, &findings)?;
            let root = xml.root();
            if !root.is("OpenDRIVE") {
                let cause = format!("the root element is <{}>, where an OpenDRIVE map has <OpenDRIVE>", root.name());
                return Err(ReadError::at(source.place(root.span()), cause));
            }
            roadlens_opendrive::read(root, &|share| progress(STAGES[0] + (STAGES[1] - STAGES[0]) * share))?
        };
        let network = roadlens_opendrive::lower(&model, &findings);
        let mut counts: std::collections::BTreeMap<_, _> = model.counts.into_iter().collect();
        counts.insert("lanes", network.lanes.len());
        let info = Info { format: "opendrive", name: model.name, revision: model.revision, counts };
        Ok(Self { source, network, info, findings: findings.into_sorted(), index: OnceCell::new() })
    }

    pub fn info(&self) -> &Info {
        &self.info
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Built on first use, since the first picture does not need it.
    pub(crate) fn index(&self) -> &LaneIndex {
        self.index.get_or_init(|| LaneIndex::new(&self.network))
    }

    pub fn tiles(&self, progress: &dyn Fn(f64)) -> TiledMap {
        roadlens_mesh::tile_map(&self.network, progress)
    }

    /// What to draw to highlight the lane with a name.
    pub fn highlight(&self, name: &str) -> Option<(FeatureId, Tile)> {
        let lane = self.network.find_course(name)?.lane;
        Some((roadlens_mesh::lane_feature(lane), roadlens_mesh::highlight_tile(&self.network, lane)))
    }
}
