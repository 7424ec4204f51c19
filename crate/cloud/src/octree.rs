//! Keeps each point in eight bytes, to the millimetre, in Morton order.
//!
//! A cube of level n is 2^n mm wide. A point's *rank* is the level of the largest cube in which it comes first, so the
//! points of one rank and above are an even sample of the cloud. A node draws those of one rank.

use std::ops::Range;

use glam::{DVec3, I64Vec3};
use roadlens_scene::Bounds;
use roadlens_source::MAX_COORDINATE;
use rustc_hash::FxHashMap;

use crate::{CloudError, CloudPoint, morton};

pub(crate) const PER_METRE: f64 = 1000.0;
/// Points are stored by cubes of this level, which leaves 16 bits for the intensity.
pub(crate) const BLOCK_LEVEL: i32 = 16;
pub(crate) const INTENSITY_BITS: u32 = 16;
/// A node's sample has a point in each of the cubes that are so many levels smaller.
const SAMPLE_LEVELS: i32 = 7;
const MAX_LEAF_POINTS: usize = 20_000;
const MAX_BLOCKS: usize = 2_000_000;
/// A block's place has 21 bits on each axis.
const REACH: f64 = 6e7_f64.min(MAX_COORDINATE);

pub(crate) struct Block {
    code: u64,
    pub corner: DVec3,
    pub points: Vec<u64>,
}

pub(crate) struct Node {
    pub bounds: Bounds,
    pub level: i32,
    pub blocks: Range<usize>,
    /// A node within one block has these of its points, and a larger node has all.
    part: Option<Range<usize>>,
    ranks: Range<i32>,
    /// It draws this many points.
    pub count: usize,
    pub children: Vec<usize>,
}

pub struct Octree {
    pub(crate) blocks: Vec<Block>,
    /// The root comes last.
    pub(crate) nodes: Vec<Node>,
}

#[derive(Default)]
pub struct OctreeBuilder {
    blocks: Vec<(I64Vec3, Vec<u64>)>,
    index_of: FxHashMap<I64Vec3, usize>,
    latest: usize,
}

impl OctreeBuilder {
    /// Returns false for a point without a usable position.
    pub fn add(&mut self, CloudPoint { position, intensity }: CloudPoint) -> Result<bool, CloudError> {
        if !position.abs().cmplt(DVec3::splat(REACH)).all() {
            return Ok(false);
        }
        let cell = (position * PER_METRE + 0.5).floor().as_i64vec3();
        let place = cell >> BLOCK_LEVEL;
        if self.blocks.get(self.latest).is_none_or(|(own, _)| *own != place) {
            self.latest = *self.index_of.entry(place).or_insert(self.blocks.len());
            if self.latest == MAX_BLOCKS {
                return Err(CloudError::TooWide);
            }
            self.blocks.extend((self.latest == self.blocks.len()).then_some((place, Vec::new())));
        }
        let points = &mut self.blocks[self.latest].1;
        // Doubling could leave half of the memory unused.
        if points.len() == points.capacity() {
            points.reserve_exact(points.len() / 4 + 4);
        }
        // The high bits of a float suit intensities on any scale.
        let intensity = (intensity.clamp(0.0, f32::MAX).max(0.0).to_bits() >> 15) as u16;
        points.push(
            morton::encode((cell - (place << BLOCK_LEVEL)).as_u64vec3()) << INTENSITY_BITS | u64::from(intensity),
        );
        Ok(true)
    }

    pub fn finish(self) -> Result<Octree, CloudError> {
        let least = self.blocks.iter().map(|(place, _)| *place).reduce(I64Vec3::min).ok_or(CloudError::Empty)?;
        let block = |(place, mut points): (I64Vec3, Vec<u64>)| {
            points.sort_unstable();
            let corner = (place << BLOCK_LEVEL).as_dvec3() / PER_METRE;
            Block { code: morton::encode((place - least).as_u64vec3()), corner, points }
        };
        let mut blocks: Vec<_> = self.blocks.into_iter().map(block).collect();
        blocks.sort_unstable_by_key(|block| block.code);
        let level = BLOCK_LEVEL + 1 + morton::parting(blocks[0].code, blocks[blocks.len() - 1].code);
        let mut tree = Octree { blocks, nodes: Vec::new() };
        tree.add_node(level, 0..tree.blocks.len(), None, i32::MAX);
        Ok(tree)
    }
}

impl Block {
    #[inline]
    pub fn point(&self, packed: u64) -> CloudPoint {
        let position = self.corner + morton::decode(packed >> INTENSITY_BITS).as_dvec3() / PER_METRE;
        CloudPoint { position, intensity: f32::from_bits(u32::from(packed as u16) << 15) }
    }
}

/// Gives the ranges of consecutive runs from their lengths.
fn ranges(mut start: usize, lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    lengths
        .map(|length| {
            start..{
                start += length;
                start
            }
        })
        .collect()
}

impl Node {
    /// Gives the distance between the points that it and its ancestors draw.
    pub fn spacing(&self) -> f64 {
        2_f64.powi(self.level - SAMPLE_LEVELS) / PER_METRE
    }
}

impl Octree {
    pub(crate) fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn bounds(&self) -> Bounds {
        self.nodes[self.root()].bounds
    }

    pub fn point_count(&self) -> usize {
        self.blocks.iter().map(|block| block.points.len()).sum()
    }

    /// Gives the points that lie in a node's cube, block by block.
    pub(crate) fn runs(&self, node: &Node) -> impl Iterator<Item = (&Block, &[u64])> {
        let part = node.part.clone();
        self.blocks[node.blocks.clone()]
            .iter()
            .map(move |block| (block, &block.points[part.clone().unwrap_or(0..block.points.len())]))
    }

    fn visit_drawn(&self, node: &Node, mut visit: impl FnMut(&Block, u64)) {
        for index in node.blocks.clone() {
            let block = &self.blocks[index];
            let end = if node.ranks.start >= BLOCK_LEVEL { 1 } else { block.points.len() };
            for at in node.part.clone().unwrap_or(0..end) {
                let rank = match (at, index) {
                    (0, 0) => i32::MAX - 1,
                    (0, _) => BLOCK_LEVEL + morton::parting(self.blocks[index - 1].code, block.code),
                    _ => morton::parting(block.points[at - 1] >> INTENSITY_BITS, block.points[at] >> INTENSITY_BITS),
                };
                if node.ranks.contains(&rank) {
                    visit(block, block.points[at]);
                }
            }
        }
    }

    /// Gives the points that a node draws. Each point is drawn by one node.
    pub fn points_of(&self, node: usize) -> Vec<CloudPoint> {
        let mut points = Vec::new();
        if let Some(node) = self.nodes.get(node) {
            self.visit_drawn(node, |block, packed| points.push(block.point(packed)));
        }
        points
    }

    /// Gives at least about `count` points that are spread evenly, or all.
    pub fn sample(&self, count: usize) -> Vec<CloudPoint> {
        let mut level = vec![self.root()];
        let mut points = Vec::new();
        while points.len() < count && !level.is_empty() {
            points.extend(level.iter().flat_map(|node| self.points_of(*node)));
            level = level.iter().flat_map(|node| self.nodes[*node].children.clone()).collect();
        }
        points
    }

    /// The node's ancestors draw the ranks from `drawn` on.
    fn add_node(&mut self, level: i32, blocks: Range<usize>, part: Option<Range<usize>>, drawn: i32) -> usize {
        let (rank, bounds) = (level - SAMPLE_LEVELS, Bounds { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY });
        let mut node =
            Node { bounds, level, blocks: blocks.clone(), part, ranks: rank..drawn, count: 0, children: Vec::new() };
        if rank == 0 || self.runs(&node).map(|(_, points)| points.len()).sum::<usize>() <= MAX_LEAF_POINTS {
            let positions =
                self.runs(&node).flat_map(|(block, points)| points.iter().map(|it| block.point(*it).position));
            let (min, max) = positions.fold((bounds.min, bounds.max), |(min, max), at| (min.min(at), max.max(at)));
            (node.bounds, node.ranks.start) = (Bounds { min, max }, -1);
        } else if level > BLOCK_LEVEL {
            let cubes = morton::cubes(&self.blocks[blocks.clone()], level - 1 - BLOCK_LEVEL, |block| block.code);
            let cubes = ranges(blocks.start, cubes.map(<[_]>::len));
            node.children = cubes.into_iter().map(|cube| self.add_node(level - 1, cube, None, rank)).collect();
        } else {
            let cubes =
                self.runs(&node).flat_map(|(_, points)| morton::cubes(points, level - 1, |it| it >> INTENSITY_BITS));
            let cubes = ranges(node.part.as_ref().map_or(0, |part| part.start), cubes.map(<[_]>::len));
            node.children =
                cubes.into_iter().map(|cube| self.add_node(level - 1, blocks.clone(), Some(cube), rank)).collect();
        }
        let mut count = 0;
        self.visit_drawn(&node, |_, _| count += 1);
        let bounds = node.children.iter().map(|child| self.nodes[*child].bounds).fold(node.bounds, Bounds::union);
        self.nodes.push(Node { count, bounds, ..node });
        self.root()
    }
}
