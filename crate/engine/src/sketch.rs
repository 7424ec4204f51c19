//! The way to a first picture that links the least code, so that a page can show one before it has the whole engine.

use roadlens_network::Network;
use roadlens_source::{Findings, Source};

use crate::{
    Info,
    read::{self, Contents, Purpose},
};

const PURPOSE: Purpose = Purpose::Draw { has_temporary_lanes: false };

/// What [`crate::Map`] has of the same file. There is none of a file that only it can read, or that it would refuse.
pub struct Sketch {
    pub network: Network,
    pub info: Info,
}

impl Sketch {
    pub fn opendrive(bytes: Vec<u8>) -> Option<Self> {
        Self::of(read::opendrive(PURPOSE, &Source::of_utf8(bytes)?, &Findings::default(), &|_| ()).ok()?)
    }

    pub fn lanelet2(bytes: Vec<u8>) -> Option<Self> {
        let source = Source::of_utf8(bytes).filter(read::is_lanelet2)?;
        Self::of(read::lanelet2(None, PURPOSE, &source, &Findings::default(), &|_| ()).ok()?)
    }

    fn of(Contents { network, mut info, heading, .. }: Contents) -> Option<Self> {
        let needs_epsg = heading.georeference.is_some_and(|text| text.to_ascii_lowercase().contains("epsg:"));
        info.counts.insert("lanes", network.lanes.len());
        (!needs_epsg).then_some(Self { network, info })
    }
}
