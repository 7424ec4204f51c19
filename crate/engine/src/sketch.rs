//! The way to a first picture that links the least code, so that a page can show one before it has the whole engine.

use roadlens_network::Network;
use roadlens_source::{Findings, Source};

use crate::{
    Info,
    input::may_name_epsg_code,
    read::{self, Contents, Purpose},
};

/// What [`crate::Map`] has of the same file. There is none of a file that only it can read, or that it would refuse.
pub struct Sketch {
    pub network: Network,
    pub info: Info,
}

impl Sketch {
    pub fn opendrive(bytes: Vec<u8>) -> Option<Self> {
        read::opendrive(Purpose::Sketch, &plain_source(bytes)?, &Findings::default(), &|_| ()).ok().map(Self::of)
    }

    pub fn lanelet2(bytes: Vec<u8>) -> Option<Self> {
        let source = plain_source(bytes).filter(read::is_lanelet2)?;
        read::lanelet2(None, Purpose::Sketch, &source, &Findings::default(), &|_| ()).ok().map(Self::of)
    }

    fn of(Contents { network, mut info, .. }: Contents) -> Self {
        info.counts.insert("lanes", network.lanes.len());
        Self { network, info }
    }
}

fn plain_source(bytes: Vec<u8>) -> Option<Source> {
    (!may_name_epsg_code(&bytes)).then(|| {
        let mut source = Source::default();
        source.add("", bytes, &Findings::default());
        source
    })
}
