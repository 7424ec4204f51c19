//! Writes the map from above as SVG, with a group for each layer.

mod levels;
mod outline;
mod shapes;

use glam::DVec2;
use roadlens_geometry::distinct;
use roadlens_mesh::Tiling;
use roadlens_network::{IndexedNetwork, Network};
use roadlens_scene::{Detail, Layer, Material, Theme, Tile, TileSpec};

use self::{
    levels::levels,
    outline::path_data,
    shapes::{Projection, Shape},
};
use crate::{
    Figure,
    options::hyphenated,
    svg::{group, rectangle},
};

/// The mesh may be this many pixels from the true surface, so that the picture bears enlarging.
const ERROR_PIXELS: f64 = 0.1;
/// The layers are in the order of drawing. They are drawn again for each level of bridges.
const LAYERS: [Layer; 10] = [
    Layer::Junctions,
    Layer::Lanes,
    Layer::Markings,
    Layer::Objects,
    Layer::Signals,
    Layer::JunctionOutlines,
    Layer::ReferenceLines,
    Layer::LaneCentres,
    Layer::Links,
    Layer::Wireframe,
];

fn mixed(colour: u32, other: u32, fraction: f32) -> u32 {
    let [own, other] = [colour, other].map(|it| glam::U8Vec4::from(it.to_be_bytes()).as_vec4());
    u32::from_be_bytes(own.lerp(other, fraction).round().as_u8vec4().into())
}

fn tiles_in_view<'a>(figure: &'a Figure, network: &'a Network, tiling: &'a Tiling) -> impl Iterator<Item = Tile> {
    let camera = &figure.camera;
    let smallest = tiling.regions().iter().enumerate().filter(|(_, it)| it.parts.is_empty() && !it.is_backdrop);
    smallest.filter(|(_, it)| camera.sees(it.bounds.grown(2.0))).filter_map(|(index, it)| {
        let detail = Detail::needed(camera, it.bounds, ERROR_PIXELS / camera.viewport.y);
        tiling.tile(network, index, TileSpec { detail, guides: figure.layers.guides() })
    })
}

fn map_shapes(
    figure: &Figure,
    network: &IndexedNetwork,
    tiling: &Tiling,
    projection: &Projection,
) -> Vec<(Layer, Shape)> {
    let mut shapes = Vec::new();
    for shape in tiles_in_view(figure, network, tiling).flat_map(|tile| projection.shapes(&tile, figure.theme)) {
        let layer = LAYERS.into_iter().find(|layer| shape.style.is_in(*layer) && figure.layers.has(*layer));
        // Coloured lanes take the place of the plain ones.
        shapes.extend(layer.filter(|it| figure.lane_colours.is_none() || *it != Layer::Lanes).map(|it| (it, shape)));
    }
    if let Some(colours) = &figure.lane_colours {
        let (middle, reach) = (figure.camera.target.truncate(), figure.camera.viewport.length());
        let near = network.lane_index().near(network, middle, reach * figure.camera.metres_per_pixel());
        for lane in distinct(near.map(|(lane, _)| lane)) {
            if figure.layers.has(if network[lane].junction.is_some() { Layer::Junctions } else { Layer::Lanes }) {
                let coloured = projection.coloured_lane(network, lane, (colours.step, &colours.lanes[lane.index()]));
                shapes.extend(coloured.into_iter().map(|it| (Layer::Lanes, it)));
            }
        }
    }
    // Of lanes in one plane, those for cars lie on top. Objects cover one another by their heights.
    let order = |(layer, shape): &(Layer, Shape)| match layer {
        Layer::Objects | Layer::Signals => shape.top(),
        Layer::Lanes | Layer::Junctions => f64::from(shape.style.material().rank()),
        _ => 0.0,
    };
    roadlens_geometry::sort_by_number(&mut shapes, order);
    shapes
}

fn path(shape: &Shape, colour: u32, look: &str) -> String {
    let data = path_data(&shape.triangles);
    if data.is_empty() { data } else { format!("<path d=\"{data}\" fill=\"#{colour:06x}\"{look}/>\n") }
}

fn highlights(figure: &Figure, shapes: &[(Layer, Shape)], projection: &Projection) -> String {
    let mut out = String::new();
    for highlight in &figure.highlights {
        let own = projection.shapes(&highlight.tile, figure.theme);
        let tinted = shapes
            .iter()
            .map(|(_, it)| it)
            .filter(|it| highlight.feature.0 != 0 && it.style.feature() == highlight.feature);
        let fill = format!(" opacity=\"{}\"", highlight.strength);
        out.extend(tinted.chain(&own).map(|it| path(it, highlight.colour, if it.is_line { "" } else { &fill })));
    }
    out
}

pub fn groups(figure: &Figure, network: &IndexedNetwork, tiling: &Tiling) -> String {
    // Paper is white.
    let ground = if figure.theme == Theme::Light { 0xffffff } else { figure.theme.palette().ground };
    let projection = &Projection::new(figure.camera);
    let shapes = map_shapes(figure, network, tiling, projection);
    let is_road = |layer: Layer| matches!(layer, Layer::Lanes | Layer::Junctions);
    let levels = levels(&Vec::from_iter(shapes.iter().map(|(layer, shape)| (is_road(*layer), shape))));
    let mut out =
        group("ground", &rectangle([DVec2::ZERO, figure.camera.viewport], &format!("fill=\"#{ground:06x}\"")));
    for level in 0..=levels.iter().copied().max().unwrap_or(0) {
        for layer in LAYERS {
            let own = shapes.iter().zip(&levels).filter(|((own, _), own_level)| *own == layer && **own_level == level);
            let paths = own.map(|((_, shape), _)| {
                let colour = mixed(shape.colour, ground, figure.dimming);
                // A thin edge closes the cracks that smoothing leaves between neighbours.
                let look = match shape.style.material() {
                    Material::Veil => " opacity=\".3\"".into(),
                    _ if is_road(layer) && !shape.is_line => format!(" stroke=\"#{colour:06x}\" stroke-width=\".5\""),
                    _ => String::new(),
                };
                path(shape, colour, &look)
            });
            let name = Layer::NAMED.iter().find(|(_, own)| *own == layer).map_or("", |(name, _)| name);
            let id = if level == 0 { hyphenated(name) } else { format!("{}-{}", hyphenated(name), level + 1) };
            out += &group(&id, &paths.collect::<String>());
        }
    }
    let route = figure.route.iter().flat_map(|tile| projection.shapes(tile, figure.theme));
    out += &group("highlights", &highlights(figure, &shapes, projection));
    out + &group("route", &route.map(|shape| path(&shape, shape.colour, "")).collect::<String>())
}
