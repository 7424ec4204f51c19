//! Draws a figure with the viewer's renderer, and letters it.

use anyhow::{Context, Result, anyhow};
use resvg::{
    tiny_skia::{IntSize, Pixmap, Transform},
    usvg,
};
use roadlens_engine::Map;
use roadlens_figure::{Figure, Highlight};
use roadlens_mesh::Tiling;
use roadlens_render::{DrawList, DrawOptions, Drawable, GpuTile, Group, Renderer, Scene, Shape, TextureTarget, Tint};
use roadlens_scene::{Image, Layer, Tile};

const NO_ADAPTER: &str = "a .png needs a graphics driver, and none was found. On Linux without a GPU, install Mesa's \
                          Vulkan driver, as with `apt install mesa-vulkan-drivers libvulkan1`. An .svg needs none";

fn upload(renderer: &Renderer, tile: &Tile) -> Result<GpuTile> {
    Ok(GpuTile::new(renderer, tile.into())?)
}

fn group(renderer: &Renderer, figure: &Figure, map: &Map, tiling: &mut Tiling) -> Result<Group<usize>> {
    let (mut group, mut first_tiles) = (Group::new(renderer, tiling.regions().to_vec()), Vec::new());
    tiling.first_tiles(map.network(), &|_| (), |tile| first_tiles.push(upload(renderer, &tile)));
    for tile in first_tiles {
        group.tiles.push_first(tile?);
    }
    (group.layers, group.dimming) = (figure.layers, figure.dimming);
    if let Some(colours) = &figure.lane_colours {
        group.set_lane_colours(renderer, &colours.to_words());
    }
    let highlights = figure.highlights.iter().map(|Highlight { feature, tile, colour, strength }| {
        let tint = Tint { colour: Some(*colour), strength: *strength };
        Ok(Shape::Highlight { tile: upload(renderer, tile)?, feature: *feature, tint })
    });
    for (key, shape) in
        highlights.chain(figure.route.iter().map(|tile| upload(renderer, tile).map(Shape::lines))).enumerate()
    {
        group.drawables.insert(key, Drawable::annotation(shape?));
    }
    Ok(group)
}

fn draw(figure: &Figure, map: &Map, tiling: &mut Tiling, size: [u32; 2]) -> Result<Image> {
    let renderer = &futures_lite::future::block_on(Renderer::headless()).map_err(|_| anyhow!(NO_ADAPTER))?;
    let mut scene = Scene::new(tiling.ground());
    scene.groups.insert(0, group(renderer, figure, map, tiling)?);
    scene.shows_grid = figure.layers.has(Layer::Grid);
    while let Some((region, spec)) = scene.wanted_tiles(&figure.camera, size[1]).first().map(|it| (it.region, it.spec))
    {
        let tile = tiling.tile(map.network(), region, spec).context("the map has no such tile")?;
        scene.groups[&0].tiles.add(region, upload(renderer, &tile)?);
    }
    let options = DrawOptions { camera: figure.camera, theme: figure.theme, size, is_annotated: true };
    let mut target = TextureTarget::new(renderer);
    target.draw(renderer, &DrawList::new(&scene, &options))?;
    Ok(target.read_back(renderer)?)
}

fn fonts() -> usvg::fontdb::Database {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(notosans::REGULAR_TTF.into());
    // The system's fonts have the scripts that ours lacks.
    fonts.load_system_fonts();
    fonts
}

pub fn png(figure: &Figure, map: &Map, tiling: &mut Tiling, scale: f64) -> Result<Vec<u8>> {
    let size = (figure.camera.viewport * scale).round().as_uvec2();
    let mut pixels = draw(figure, map, tiling, size.into())?.pixels;
    pixels.iter_mut().for_each(|[.., alpha]| *alpha = u8::MAX);
    let picture = IntSize::from_wh(size.x, size.y).and_then(|size| Pixmap::from_vec(pixels.into_flattened(), size));
    let mut picture = picture.context("the picture is too large")?;
    let resolvers = usvg::Resolvers { font: &usvg::FontdbResolver::new(fonts), ..Default::default() };
    let lettering = usvg::Tree::from_str(&figure.lettering(), &Default::default(), &resolvers)?;
    resvg::render(&lettering, Transform::from_scale(scale as f32, scale as f32), &mut picture.as_mut());
    Ok(picture.encode_png()?)
}
