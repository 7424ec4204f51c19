//! What carries a raised road: slopes where there is room for them, and a deck on piers where it crosses another.

use glam::{DVec2, DVec3};
use roadlens_geometry::polyline;
use roadlens_network::{End, Finish, Item, Model, Prop, SampledSurface, Section, Side};
use roadlens_scene::{Layer, Material, Pass};

use super::Survey;
use crate::{
    Chunk, MeshPatch, Owner,
    rows::{is_joined, outer_edges},
    stripe::line_knots,
    walls::FLANK_DEPTH,
};

/// A slope starts this far below the road's edge, and runs out this far for each metre that it falls.
const SHOULDER: f64 = 0.2;
const RUN: f64 = 1.6;
const MAX_STEPS: usize = 24;
/// A road this far below another passes under it.
const HEADROOM: f64 = 2.5;
/// A deck reaches this far past what it crosses.
const OVERHANG: f64 = 9.0;
/// In cells of the grid of roads.
const POST_SPACING: f64 = 2.0;
const TOLERANCES_PER_POST: f64 = 30.0;
const MAX_POSTS_PER_ROW: f64 = 500.0;
const PIER_SPACING: f64 = 20.0;

/// A place across a section.
struct Bent {
    s: f64,
    /// Right and left.
    edges: [DVec3; 2],
    /// Of its steeper edge.
    gradient: f64,
    is_joined: bool,
    is_deck: bool,
    /// A stated bridge goes on to both sides of it.
    is_within_bridge: bool,
}

impl Bent {
    fn leftward(&self) -> DVec2 {
        (self.edges[1] - self.edges[0]).truncate().normalize_or_zero()
    }

    fn middle(&self) -> DVec3 {
        self.edges[0].midpoint(self.edges[1])
    }
}

impl Survey<'_> {
    /// Between the places at which a slope is measured.
    fn post_spacing(&self) -> f64 {
        (POST_SPACING * self.works.lowest.cell).max(TOLERANCES_PER_POST * self.lod.0)
    }

    /// The top and the foot of the slope from an edge. It stops short of any road that it would cover.
    fn slope(&self, edge: DVec3, outward: DVec2) -> [DVec3; 2] {
        let top = edge - DVec3::Z * SHOULDER;
        let step = (self.works.lowest.cell / 2.0).max((top.z - self.floor(top)) * RUN / MAX_STEPS as f64);
        let stride = outward.extend(-RUN.recip()) * step;
        let mut foot = top;
        for _ in 0..2 * MAX_STEPS {
            let (height, next) = (foot.z - self.floor(foot), foot + stride);
            if let Some(road) = self.road_at(next).filter(|road| *road < next.z) {
                return [top, foot.with_z(road - SHOULDER)];
            }
            let next_height = next.z - self.floor(next);
            if next_height <= 0.0 {
                let fraction = if height > 0.0 { height / (height - next_height) } else { 0.0 };
                // The mesh of the land is a little lower than its field.
                let buried = if height > 0.0 && self.floor(next) > self.works.ground { 0.5 } else { 0.0 };
                return [top, foot.lerp(next, fraction + buried)];
            }
            foot = next;
        }
        [top, foot.with_z(self.floor(foot))]
    }

    /// Further below than the road's own `gradient` would take it.
    fn has_road_below(&self, point: DVec3, along: DVec2, reach: f64, gradient: f64) -> bool {
        let steps = (reach / self.works.lowest.cell).ceil() as i32;
        (-steps..=steps).any(|step| {
            let road = self.road_at(point + (along * f64::from(step) * self.works.lowest.cell).extend(0.0));
            let fall = gradient * f64::from(step.abs() + 1) * self.works.lowest.cell;
            road.is_some_and(|road| road < point.z - HEADROOM - fall)
        })
    }

    fn crosses(&self, bent: &Bent, reach: f64) -> bool {
        let ([right, left], along) = (bent.edges, bent.leftward().perp());
        bent.middle().z > self.works.ground + HEADROOM - 1.0
            && [0.1, 0.5, 0.9]
                .into_iter()
                .any(|fraction| self.has_road_below(right.lerp(left, fraction), along, reach, bent.gradient))
    }

    fn bents(&self, surface: &SampledSurface, bridges: &[[f64; 2]]) -> Vec<Bent> {
        let edges = |row: usize| outer_edges(&surface.rows[row]);
        let mut bents = vec![Bent {
            s: surface.rows[0].s,
            edges: edges(0),
            gradient: 0.0,
            is_joined: false,
            is_deck: false,
            is_within_bridge: false,
        }];
        for row in 1..surface.rows.len() {
            let (from, to, [start, end]) = (edges(row - 1), edges(row), [row - 1, row].map(|row| surface.rows[row].s));
            let is_raised = from.iter().chain(&to).any(|point| point.z > self.works.ground + 2.0 * SHOULDER);
            let steps = if is_raised {
                ((end - start) / self.post_spacing()).ceil().clamp(1.0, MAX_POSTS_PER_ROW)
            } else {
                1.0
            };
            let gradient = |chord: DVec3| chord.z.abs() / chord.truncate().length().max(0.1);
            let gradient = gradient(to[0] - from[0]).max(gradient(to[1] - from[1]));
            if row == 1 {
                bents[0].gradient = gradient;
            }
            bents.extend((1..=steps as usize).map(|step| step as f64 / steps).map(|fraction| Bent {
                s: start + (end - start) * fraction,
                edges: [0, 1].map(|edge| from[edge].lerp(to[edge], fraction)),
                gradient,
                is_joined: is_joined(surface, row),
                is_deck: false,
                is_within_bridge: false,
            }));
        }
        for bent in &mut bents {
            let latest = bridges[..bridges.partition_point(|[from, _]| *from <= bent.s)].last();
            bent.is_within_bridge = latest.is_some_and(|[from, to]| *from < bent.s && bent.s < *to);
            bent.is_deck = latest.is_some_and(|[_, to]| bent.s <= *to) || self.crosses(bent, OVERHANG);
        }
        bents
    }

    /// Right and left.
    fn slopes(&self, bent: &Bent) -> [[DVec3; 2]; 2] {
        Side::BOTH.map(|side| self.slope(bent.edges[side as usize], bent.leftward() * side.sign()))
    }

    /// The face that ends an embankment.
    fn end_face(&self, owner: Owner, material: Material, bent: &Bent) -> MeshPatch {
        let ([[right, right_foot], [left, left_foot]], mut face) = (self.slopes(bent), MeshPatch::new(owner, material));
        let below = |point: DVec3| point.with_z(self.floor(point).min(point.z));
        face.add_face(&[right_foot, right, below(right)]);
        face.add_face(&[below(right), right, left, below(left)]);
        face.add_face(&[below(left), left, left_foot]);
        face
    }

    /// Adds the slopes, abutments, decks and piers under a section.
    pub fn carry(&self, section: &Section, surface: &SampledSurface, chunk: &mut Chunk) {
        let network = self.network;
        if surface.rows.iter().flat_map(|row| &row.points).all(|point| point.z <= self.works.ground + SHOULDER) {
            return;
        }
        let owner = Owner::Extra(Item::Lane(section.lanes[section.lanes.len() / 2]), Layer::Earthworks);
        let bents = self.bents(surface, network[section.lanes[0]].road.map_or(&[], |road| &network[road].bridges));
        let mut banks = [(); 2].map(|()| MeshPatch::new(owner, Material::Slope));
        for (index, bent) in bents.iter().enumerate().filter(|(_, bent)| !bent.is_deck) {
            for (side, slope) in self.slopes(bent).iter().enumerate().filter(|(side, _)| !section.has_neighbour[*side])
            {
                banks[side].add_row(slope, bent.is_joined && !bents[index - 1].is_deck);
            }
        }
        chunk.patches.extend(banks);
        let changes = bents.windows(2).filter(|pair| pair[0].is_deck != pair[1].is_deck);
        chunk
            .patches
            .extend(changes.map(|pair| self.end_face(owner, Material::Concrete, &pair[usize::from(pair[0].is_deck)])));
        for (end, bent) in End::BOTH.into_iter().zip([&bents[0], &bents[bents.len() - 1]]) {
            // A stated bridge may end with its section, where the next one's embankment begins.
            if bent.is_deck && !self.crosses(bent, OVERHANG) && !bent.is_within_bridge {
                chunk.patches.push(self.end_face(owner, Material::Concrete, bent));
            } else if !bent.is_deck && section.abutting[end as usize].is_empty() {
                chunk.patches.push(self.end_face(owner, Material::Slope, bent));
            }
        }
        self.decks(owner, &bents, chunk);
    }

    fn decks(&self, owner: Owner, bents: &[Bent], chunk: &mut Chunk) {
        let mut underside = MeshPatch::new(owner, Material::Concrete).in_pass(Pass::Caster);
        let mut last_pier = f64::MIN;
        for pair in bents.windows(2).filter(|pair| pair[1].is_joined && (pair[0].is_deck || pair[1].is_deck)) {
            let below = |bent: &Bent| {
                self.road_at(bent.middle())
                    .filter(|road| *road < bent.middle().z - HEADROOM)
                    .unwrap_or(self.floor(bent.middle()))
            };
            for (index, bent) in pair.iter().enumerate() {
                let edges = bent.edges.map(|edge| edge - DVec3::Z * FLANK_DEPTH);
                underside.add_row(&edges, index > 0);
                underside.charts.extend(edges.map(|edge| DVec3::Z * (edge.z - below(bent))));
            }
            let (bent, floor) = (&pair[1], (self.floor(pair[1].middle()) - 2.0 * SHOULDER).max(self.works.ground));
            let height = bent.edges[0].z.min(bent.edges[1].z) - FLANK_DEPTH / 2.0 - floor;
            if pair[0].is_deck
                && bent.is_deck
                && bent.s - last_pier >= PIER_SPACING
                && height > 1.0
                && !self.crosses(bent, 1.0)
            {
                last_pier = bent.s;
                let size = DVec3::new(0.55 * bent.edges[0].distance(bent.edges[1]), 1.1, height);
                let pier = Prop::standing(
                    Model::Box(Finish::Concrete),
                    bent.middle().with_z(floor),
                    bent.leftward().to_angle(),
                    size.max(DVec3::ONE),
                );
                chunk.props.push((owner, pier));
            }
        }
        chunk.patches.push(underside);
    }

    /// Adds the slopes below some edges of a surface, which lies on their left.
    pub fn surround(&self, item: Item, edges: &[[DVec3; 2]], chunk: &mut Chunk) {
        let mut bank = MeshPatch::new(Owner::Extra(item, Layer::Earthworks), Material::Slope);
        for run in edges.chunk_by(|a, b| a[1] == b[0]) {
            let line: Vec<_> = [run[0][0]].into_iter().chain(run.iter().map(|edge| edge[1])).collect();
            let line = polyline::densified(&line, self.post_spacing());
            let mut continues = false;
            for knot in line_knots(&line, 0.0, 2.0) {
                let inward = knot.spread.truncate().normalize_or_zero();
                let is_deck = self.has_road_below(knot.centre + inward.extend(0.0), inward.perp(), OVERHANG, 0.0);
                if !is_deck {
                    bank.add_row(&self.slope(knot.centre, -inward), continues);
                }
                continues = !is_deck;
            }
        }
        chunk.patches.push(bank);
    }
}
