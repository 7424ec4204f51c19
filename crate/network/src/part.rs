//! The shapes that objects and signals are put together from.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use crate::{Barrier, Face, Paint, Stroke, snapshot::interned};

type Lamps = &'static [Paint];
interned!(lamps, [crate::Paint]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Finish {
    Asphalt,
    /// A building has walls with windows, and a roof.
    Building,
    Concrete,
    Grass,
    Gravel,
    Kerb,
    Leaves,
    /// A patch is darker than the road around it.
    Patch,
    Paving,
    SeeThrough,
    Steel,
    Timber,
}

/// A shape that fills the box from (-½, -½, 0) to (½, ½, 1), and faces +x.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Model {
    Box(Finish),
    Cylinder(Finish),
    GuidePost,
    Cone,
    /// A marker stands for an object of no size.
    Marker,
    /// A lamp's pole is in the middle, and its arm reaches to the box's front.
    Lamp,
    Tree,
    Conifer,
    Bush,
    /// A crown stands for any of those three from afar.
    Crown,
    /// A gantry has two legs and a beam, across y.
    Gantry,
    /// An arch is a tunnel's frame, across y.
    Arch,
    /// A light's lamps are listed from the top, or from the left.
    Light {
        #[serde(with = "lamps")]
        lamps: Lamps,
        is_horizontal: bool,
    },
    /// This and the next are thin, whatever their box.
    Sign(Face),
    Text(String),
    /// An arrow is painted on the road, as the next model is. It can point to the left, ahead and to the right.
    Arrow([bool; 3]),
    Lettering(String),
}

/// A model in its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub model: Model,
    /// This is the middle of its box's floor.
    pub position: DVec3,
    pub rotation: DQuat,
    pub size: DVec3,
    /// This is how far that is above the ground.
    pub clearance: f64,
}

impl Prop {
    pub fn standing(model: Model, position: DVec3, heading: f64, size: DVec3) -> Self {
        Self { model, position, rotation: DQuat::from_rotation_z(heading), size, clearance: 0.0 }
    }

    pub fn pole(foot: DVec3, height: f64, thickness: f64) -> Self {
        Self::standing(Model::Cylinder(Finish::Steel), foot, 0.0, DVec3::new(thickness, thickness, height))
    }

    /// Makes the prop for an object of no size.
    pub fn marker(position: DVec3) -> Self {
        Self::standing(Model::Marker, position, 0.0, DVec3::new(0.3, 0.3, 0.5))
    }

    /// Tells where a point of its model goes.
    pub fn place(&self, point: DVec3) -> DVec3 {
        self.position + self.rotation * (point * self.size)
    }

    /// Gives the corners of the prop's box: around its floor, and then around its top.
    pub fn corners(&self) -> [DVec3; 8] {
        let around = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        std::array::from_fn(|corner| {
            self.place(DVec3::new(around[corner % 4].0, around[corner % 4].1, (corner / 4) as f64))
        })
    }

    pub fn middle(&self) -> DVec3 {
        self.place(DVec3::Z / 2.0)
    }
}

/// A point with the size that a shape has there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub position: DVec3,
    pub width: f64,
    pub height: f64,
    /// This is how far it is above the ground.
    pub clearance: f64,
}

impl Node {
    /// Makes nodes of one width and height, at one distance above a line.
    pub fn along(line: &[DVec3], [width, height]: [f64; 2], clearance: f64) -> Vec<Self> {
        line.iter().map(|point| Self { position: point + DVec3::Z * clearance, width, height, clearance }).collect()
    }

    pub fn top(&self) -> DVec3 {
        self.position + DVec3::Z * self.height
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fill {
    /// A bare part can be pointed at, but not seen.
    Bare,
    Solid(Paint),
    Zebra,
    Hatched(Paint),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Prop(Prop),
    /// A prism's walls rise from its nodes, and have a lid where they close.
    Prism {
        nodes: Vec<Node>,
        /// These are rings that are cut out of it, with walls of their own.
        holes: Vec<Vec<Node>>,
        is_closed: bool,
        finish: Finish,
    },
    /// A tube is as thick as its nodes are wide.
    Tube {
        nodes: Vec<Node>,
        finish: Finish,
    },
    Run {
        nodes: Vec<Node>,
        barrier: Barrier,
    },
    Line {
        points: Vec<DVec3>,
        stroke: Stroke,
    },
    Area {
        ring: Vec<DVec3>,
        fill: Fill,
    },
}

impl Part {
    pub(crate) fn points_mut(&mut self) -> Vec<&mut DVec3> {
        match self {
            Self::Prop(prop) => vec![&mut prop.position],
            Self::Prism { nodes, holes, .. } => {
                nodes.iter_mut().chain(holes.iter_mut().flatten()).map(|node| &mut node.position).collect()
            }
            Self::Tube { nodes, .. } | Self::Run { nodes, .. } => {
                nodes.iter_mut().map(|node| &mut node.position).collect()
            }
            Self::Line { points, .. } | Self::Area { ring: points, .. } => points.iter_mut().collect(),
        }
    }

    /// Gives points whose bounds hold it.
    pub fn hull(&self) -> Vec<DVec3> {
        match self {
            Self::Prop(prop) => prop.corners().into(),
            Self::Prism { nodes, .. } | Self::Tube { nodes, .. } | Self::Run { nodes, .. } => nodes
                .iter()
                .flat_map(|node| [node.position - node.width / 2.0, node.top() + node.width / 2.0])
                .collect(),
            Self::Line { points, stroke } => {
                points.iter().flat_map(|point| [point - stroke.width / 2.0, point + stroke.width / 2.0]).collect()
            }
            Self::Area { ring, .. } => ring.clone(),
        }
    }

    /// Tells where it meets the ground.
    pub fn feet(&self) -> Vec<DVec3> {
        match self {
            Self::Prop(prop) => vec![prop.position - DVec3::Z * prop.clearance.max(0.0)],
            Self::Prism { nodes, .. } | Self::Tube { nodes, .. } | Self::Run { nodes, .. } => {
                nodes.iter().map(|node| node.position - DVec3::Z * node.clearance.max(0.0)).collect()
            }
            Self::Line { points, .. } | Self::Area { ring: points, .. } => points.clone(),
        }
    }
}
