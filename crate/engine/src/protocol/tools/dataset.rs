//! The requests about a point cloud, an orthophoto, vectors or background tiles on a map.

use roadlens_overlay::{Dataset, DatasetLoader, Node, OverlayKind, Site};
use serde::Serialize;

use crate::{
    MapSnapshot,
    protocol::{Answer, Host, RequestError, values::Bytes},
};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", tag = "shape")]
pub enum DatasetNode {
    Points {
        origin: [f64; 3],
        points: Bytes,
    },
    /// The image has its width, its height and its pixels.
    Raster {
        origin: [f64; 3],
        grid: Bytes,
        image: Option<(u32, u32, Bytes)>,
    },
    Lines {
        tile: Bytes,
    },
}

impl From<Node> for DatasetNode {
    fn from(node: Node) -> Self {
        match node {
            Node::Points(it) => {
                Self::Points { origin: it.origin.into(), points: Bytes(bytemuck::cast_slice(&it.points).into()) }
            }
            Node::Raster { origin, offsets, image } => Self::Raster {
                origin: origin.into(),
                grid: Bytes(bytemuck::cast_slice(&offsets).into()),
                image: image.map(|image| (image.size[0], image.size[1], Bytes(image.pixels.into_flattened()))),
            },
            Node::Lines(tile) => Self::Lines { tile: tile.into() },
        }
    }
}

#[derive(Default)]
pub struct DatasetSession {
    loader: Option<DatasetLoader>,
    dataset: Option<Dataset>,
}

pub fn site(map: &MapSnapshot, ground: f64) -> Site {
    Site::new(map.network.clone(), [map.georeference.clone(), map.ros_georeference.clone()], ground)
}

impl DatasetSession {
    pub fn open(kind: OverlayKind, zooms: [u32; 2], site: Site, host: &dyn Host) -> Answer<Self> {
        let files = host.files().into_iter().enumerate().map(|(index, entry)| Ok((entry.path, host.file(index)?)));
        Ok(Self { loader: Some(DatasetLoader::open(kind, files.collect::<Answer<_>>()?, zooms, site)?), dataset: None })
    }

    pub fn read_on(&mut self) -> Answer<Option<f64>> {
        let fraction = self.loader.as_mut().ok_or(RequestError::NoOverlay)?.read_on()?;
        self.dataset = self.loader.take_if(|_| fraction.is_none()).map(DatasetLoader::finish).transpose()?;
        Ok(fraction)
    }

    pub fn get(&mut self) -> Answer<&mut Dataset> {
        self.dataset.as_mut().ok_or(RequestError::NoOverlay)
    }
}
