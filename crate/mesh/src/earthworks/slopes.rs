//! Supports a raised road with slopes where there is room, and with a deck on piers where it crosses another road.

use glam::{DVec2, DVec3};
use roadlens_geometry::polyline;
use roadlens_network::{End, Finish, Item, Model, Prop, SampledSurface, Section, Side};
use roadlens_scene::{Layer, Material, Pass};

use super::EarthworksBuilder;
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
/// This spacing is in cells of the grid of roads.
const POST_SPACING: f64 = 2.0;
const TOLERANCES_PER_POST: f64 = 30.0;
const MAX_POSTS_PER_ROW: f64 = 500.0;
const PIER_SPACING: f64 = 20.0;

/// Returns how far from a road's edge its slopes and decks look for other roads, which are known to a cell or two.
pub fn reach(cell: f64, height: f64) -> f64 {
    (MAX_STEPS as f64 * cell).max(2.0 * RUN * height) + OVERHANG + 4.0 * cell
}

/// A cut across a section at one s.
struct CrossSection {
    s: f64,
    /// The order is right, left.
    edges: [DVec3; 2],
    /// This is the gradient of the steeper edge.
    gradient: f64,
    is_joined: bool,
    is_deck: bool,
    /// This says whether a stated bridge continues on both sides.
    is_within_bridge: bool,
}

impl CrossSection {
    fn leftward(&self) -> DVec2 {
        (self.edges[1] - self.edges[0]).truncate().normalize_or_zero()
    }

    fn middle(&self) -> DVec3 {
        self.edges[0].midpoint(self.edges[1])
    }
}

impl EarthworksBuilder<'_> {
    /// Returns the distance between the places at which a slope is measured.
    fn post_spacing(&self) -> f64 {
        (POST_SPACING * self.works.lowest.cell).max(TOLERANCES_PER_POST * self.lod.0)
    }

    /// Returns the top and the foot of the slope from an edge. It stops short of any road that it would cover.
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

    /// Returns whether a road lies further below than this road's own `gradient` would take it.
    fn has_road_below(&self, point: DVec3, along: DVec2, reach: f64, gradient: f64) -> bool {
        let steps = (reach / self.works.lowest.cell).ceil() as i32;
        (-steps..=steps).any(|step| {
            let road = self.road_at(point + (along * f64::from(step) * self.works.lowest.cell).extend(0.0));
            let fall = gradient * f64::from(step.abs() + 1) * self.works.lowest.cell;
            road.is_some_and(|road| road < point.z - HEADROOM - fall)
        })
    }

    fn crosses(&self, cross_section: &CrossSection, reach: f64) -> bool {
        let ([right, left], along) = (cross_section.edges, cross_section.leftward().perp());
        cross_section.middle().z > self.works.ground + HEADROOM - 1.0
            && [0.1, 0.5, 0.9]
                .into_iter()
                .any(|fraction| self.has_road_below(right.lerp(left, fraction), along, reach, cross_section.gradient))
    }

    fn cross_sections(&self, surface: &SampledSurface, bridges: &[[f64; 2]]) -> Vec<CrossSection> {
        let edges = |row: usize| outer_edges(&surface.rows[row]);
        let mut cross_sections = vec![CrossSection {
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
                cross_sections[0].gradient = gradient;
            }
            cross_sections.extend((1..=steps as usize).map(|step| step as f64 / steps).map(|fraction| CrossSection {
                s: start + (end - start) * fraction,
                edges: [0, 1].map(|edge| from[edge].lerp(to[edge], fraction)),
                gradient,
                is_joined: is_joined(surface, row),
                is_deck: false,
                is_within_bridge: false,
            }));
        }
        for cross_section in &mut cross_sections {
            let latest = bridges[..bridges.partition_point(|[from, _]| *from <= cross_section.s)].last();
            cross_section.is_within_bridge =
                latest.is_some_and(|[from, to]| *from < cross_section.s && cross_section.s < *to);
            cross_section.is_deck =
                latest.is_some_and(|[_, to]| cross_section.s <= *to) || self.crosses(cross_section, OVERHANG);
        }
        cross_sections
    }

    /// Returns the right and the left slope.
    fn slopes(&self, cross_section: &CrossSection) -> [[DVec3; 2]; 2] {
        Side::BOTH.map(|side| self.slope(cross_section.edges[side as usize], cross_section.leftward() * side.sign()))
    }

    /// Returns the face that ends an embankment.
    fn end_face(&self, owner: Owner, material: Material, cross_section: &CrossSection) -> MeshPatch {
        let ([[right, right_foot], [left, left_foot]], mut face) =
            (self.slopes(cross_section), MeshPatch::new(owner, material));
        let below = |point: DVec3| point.with_z(self.floor(point).min(point.z));
        face.add_face(&[right_foot, right, below(right)]);
        face.add_face(&[below(right), right, left, below(left)]);
        face.add_face(&[below(left), left, left_foot]);
        face
    }

    /// Adds the slopes, abutments, decks and piers under a section.
    pub fn add_under_section(&self, section: &Section, surface: &SampledSurface, chunk: &mut Chunk) {
        let network = self.network;
        if surface.rows.iter().flat_map(|row| &row.points).all(|point| point.z <= self.works.ground + SHOULDER) {
            return;
        }
        let owner = Owner::Extra(Item::Lane(section.lanes[section.lanes.len() / 2]), Layer::Earthworks);
        let cross_sections =
            self.cross_sections(surface, network[section.lanes[0]].road.map_or(&[], |road| &network[road].bridges));
        let mut banks = [(); 2].map(|()| MeshPatch::new(owner, Material::Slope));
        for (index, cross_section) in
            cross_sections.iter().enumerate().filter(|(_, cross_section)| !cross_section.is_deck)
        {
            for (side, slope) in
                self.slopes(cross_section).iter().enumerate().filter(|(side, _)| !section.has_neighbour[*side])
            {
                banks[side].add_row(slope, cross_section.is_joined && !cross_sections[index - 1].is_deck);
            }
        }
        chunk.patches.extend(banks);
        let changes = cross_sections.windows(2).filter(|pair| pair[0].is_deck != pair[1].is_deck);
        chunk
            .patches
            .extend(changes.map(|pair| self.end_face(owner, Material::Concrete, &pair[usize::from(pair[0].is_deck)])));
        for (end, cross_section) in
            End::BOTH.into_iter().zip([&cross_sections[0], &cross_sections[cross_sections.len() - 1]])
        {
            // A stated bridge may end with its section, where the next one's embankment begins.
            if cross_section.is_deck && !self.crosses(cross_section, OVERHANG) && !cross_section.is_within_bridge {
                chunk.patches.push(self.end_face(owner, Material::Concrete, cross_section));
            } else if !cross_section.is_deck && section.abutting[end as usize].is_empty() {
                chunk.patches.push(self.end_face(owner, Material::Slope, cross_section));
            }
        }
        self.decks(owner, &cross_sections, chunk);
    }

    fn decks(&self, owner: Owner, cross_sections: &[CrossSection], chunk: &mut Chunk) {
        let mut underside = MeshPatch::new(owner, Material::Concrete).in_pass(Pass::Caster);
        let mut last_pier = f64::MIN;
        for pair in cross_sections.windows(2).filter(|pair| pair[1].is_joined && (pair[0].is_deck || pair[1].is_deck)) {
            let below = |cross_section: &CrossSection| {
                self.road_at(cross_section.middle())
                    .filter(|road| *road < cross_section.middle().z - HEADROOM)
                    .unwrap_or(self.floor(cross_section.middle()))
            };
            for (index, cross_section) in pair.iter().enumerate() {
                let edges = cross_section.edges.map(|edge| edge - DVec3::Z * FLANK_DEPTH);
                underside.add_row(&edges, index > 0);
                underside.charts.extend(edges.map(|edge| DVec3::Z * (edge.z - below(cross_section))));
            }
            let (cross_section, floor) =
                (&pair[1], (self.floor(pair[1].middle()) - 2.0 * SHOULDER).max(self.works.ground));
            let height = cross_section.edges[0].z.min(cross_section.edges[1].z) - FLANK_DEPTH / 2.0 - floor;
            if pair[0].is_deck
                && cross_section.is_deck
                && cross_section.s - last_pier >= PIER_SPACING
                && height > 1.0
                && !self.crosses(cross_section, 1.0)
            {
                last_pier = cross_section.s;
                let size = DVec3::new(0.55 * cross_section.edges[0].distance(cross_section.edges[1]), 1.1, height);
                let pier = Prop::standing(
                    Model::Box(Finish::Concrete),
                    cross_section.middle().with_z(floor),
                    cross_section.leftward().to_angle(),
                    size.max(DVec3::ONE),
                );
                chunk.props.push((owner, pier));
            }
        }
        chunk.patches.push(underside);
    }

    /// Adds the slopes below some edges of a surface, which lies on their left.
    pub fn add_around_surface(&self, item: Item, edges: &[[DVec3; 2]], chunk: &mut Chunk) {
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
