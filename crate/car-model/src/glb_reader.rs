//! The triangles of a `.glb`, each with one colour.

use glam::{Mat4, Vec2, Vec3};
use gltf::{
    Accessor, Gltf, Node, Primitive, Semantic,
    accessor::{DataType, Dimensions},
    mesh::Mode,
};
use image::RgbImage;
use roadlens_mesh::Facet;

use crate::ModelError;

pub const MAX_MODEL_BYTES: usize = 64 << 20;
const MAX_TRIANGLES: usize = 500_000;
const MAX_NODES: usize = 100_000;
const MAX_TEXTURE_BYTES: u64 = 256 << 20;
/// A triangle takes one colour, so a texture is kept no larger.
const TEXTURE_SIDE: u32 = 512;
const GAMMA: f32 = 2.2;

struct Reader<'a> {
    file: &'a Gltf,
    /// Each image is decoded when it is first needed.
    textures: Vec<Option<Option<RgbImage>>>,
    facets: Vec<Facet>,
}

/// The library indexes by what a file says, and so must not be shown some faults.
fn parse(bytes: &[u8]) -> Result<Gltf, ModelError> {
    if !bytes.starts_with(b"glTF") {
        return Err(ModelError::NotGlb);
    }
    if bytes.get(8..12) != Some(&(bytes.len() as u32).to_le_bytes()) {
        return Err(ModelError::CutShort);
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes)?;
    let root = document.into_json();
    if let Some(name) = root.extensions_required.first() {
        return Err(ModelError::Extension(name.clone()));
    }
    let mut attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|each| each.attributes.values());
    if attributes.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err(ModelError::MissingData);
    }
    Ok(Gltf { document: gltf::Document::from_json(root)?, blob })
}

fn is_readable(accessor: &Accessor, types: &[DataType], dimensions: &[Dimensions]) -> bool {
    let fits = |view: gltf::buffer::View| {
        let stride = view.stride().unwrap_or(accessor.size()) as u64;
        let end = accessor.offset() as u64 + stride * (accessor.count() as u64 - 1) + accessor.size() as u64;
        stride >= accessor.size() as u64
            && end <= view.length() as u64
            && view.offset().max(view.length()) <= MAX_MODEL_BYTES
    };
    (1..=3 * MAX_TRIANGLES).contains(&accessor.count())
        && accessor.offset() <= MAX_MODEL_BYTES
        && types.contains(&accessor.data_type())
        && dimensions.contains(&accessor.dimensions())
        && accessor.sparse().is_none()
        && accessor.view().is_some_and(fits)
}

impl Reader<'_> {
    fn texture(&mut self, image: usize) -> Option<&RgbImage> {
        let file = self.file;
        let decode = || {
            let view = file.views().nth(file.as_json().images[image].buffer_view?.value())?;
            let bytes = file.blob.as_ref()?.get(view.offset()..)?.get(..view.length())?;
            let mut reader = image::ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format().ok()?;
            let mut limits = image::Limits::default();
            limits.max_alloc = Some(MAX_TEXTURE_BYTES);
            reader.limits(limits);
            let whole = reader.decode().ok()?.into_rgb8();
            let [width, height] = [whole.width(), whole.height()].map(|side| side.min(TEXTURE_SIDE));
            Some(RgbImage::from_fn(width, height, |x, y| {
                whole[(x * whole.width() / width, y * whole.height() / height)]
            }))
        };
        self.textures[image].get_or_insert_with(decode).as_ref()
    }

    fn add(&mut self, primitive: &Primitive, transform: Mat4) -> Result<(), ModelError> {
        use {DataType::*, Dimensions as Shape};
        let (file, look) = (self.file, primitive.material().pbr_metallic_roughness());
        let has = |semantic, types: &[_], shapes: &[_]| {
            primitive.get(&semantic).is_some_and(|data| is_readable(&data, types, shapes))
        };
        let are_indices_sound =
            primitive.indices().is_none_or(|data| is_readable(&data, &[U8, U16, U32], &[Shape::Scalar]));
        let reader = primitive.reader(|buffer| file.blob.as_deref().filter(|_| buffer.index() == 0));
        let points =
            (has(Semantic::Positions, &[F32], &[Shape::Vec3]) && are_indices_sound).then(|| reader.read_positions());
        let points: Vec<_> = points
            .flatten()
            .ok_or(ModelError::DamagedData)?
            .map(|point| transform.transform_point3(point.into()))
            .collect();
        let indices: Vec<u32> = match primitive.indices() {
            Some(_) => reader.read_indices().ok_or(ModelError::DamagedData)?.into_u32().collect(),
            None => (0..points.len() as u32).collect(),
        };
        if self.facets.len() + indices.len() / 3 > MAX_TRIANGLES {
            return Err(ModelError::TooManyTriangles(MAX_TRIANGLES));
        }
        let tints =
            has(Semantic::Colors(0), &[U8, U16, F32], &[Shape::Vec3, Shape::Vec4]).then(|| reader.read_colors(0));
        let tints: Vec<_> =
            tints.flatten().into_iter().flat_map(|tints| tints.into_rgb_f32()).map(Vec3::from).collect();
        let set = look.base_color_texture().map_or(0, |info| info.tex_coord());
        let places =
            has(Semantic::TexCoords(set), &[U8, U16, F32], &[Shape::Vec2]).then(|| reader.read_tex_coords(set));
        let places: Vec<_> =
            places.flatten().into_iter().flat_map(|places| places.into_f32()).map(Vec2::from).collect();
        let image =
            look.base_color_texture().map(|info| file.as_json().textures[info.texture().index()].source.value());
        let image = image.filter(|image| *image < self.textures.len());
        for corners in indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| corner as usize)) {
            let [Some(a), Some(b), Some(c)] =
                corners.map(|corner| points.get(corner).filter(|point| point.is_finite()))
            else {
                return Err(ModelError::DamagedData);
            };
            let tint = corners.iter().map(|corner| tints.get(*corner).unwrap_or(&Vec3::ONE)).sum::<Vec3>() / 3.0;
            let place =
                (corners.iter().filter_map(|corner| places.get(*corner)).sum::<Vec2>() / 3.0).rem_euclid(Vec2::ONE);
            let texel = image.and_then(|image| self.texture(image)).and_then(|texture| {
                texture.get_pixel_checked(
                    (place.x * texture.width() as f32) as u32,
                    (place.y * texture.height() as f32) as u32,
                )
            });
            let texel = texel.map_or(Vec3::ONE, |texel| Vec3::from(texel.0.map(f32::from)) / 255.0);
            let colour = (Vec3::from_slice(&look.base_color_factor()) * tint).powf(1.0 / GAMMA) * texel;
            self.facets.push(([*a, *b, *c], colour.max(Vec3::ZERO).min(Vec3::ONE)));
        }
        Ok(())
    }
}

pub fn facets(bytes: &[u8]) -> Result<Vec<Facet>, ModelError> {
    if bytes.len() > MAX_MODEL_BYTES {
        return Err(ModelError::TooLarge(MAX_MODEL_BYTES >> 20));
    }
    let file = parse(bytes)?;
    let mut reader = Reader { file: &file, textures: vec![None; file.images().len()], facets: Vec::new() };
    let scene = file.default_scene().or(file.scenes().next()).ok_or(ModelError::NoScene)?;
    let mut pending: Vec<(Node, Mat4)> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let mut met = vec![false; file.nodes().len()];
    while let Some((node, outer)) = pending.pop() {
        if std::mem::replace(&mut met[node.index()], true) || met.len() > MAX_NODES {
            return Err(ModelError::NotATree(MAX_NODES));
        }
        let transform = outer * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            if primitive.mode() == Mode::Triangles {
                reader.add(&primitive, transform)?;
            }
        }
        pending.extend(node.children().map(|child| (child, transform)));
    }
    Ok(reader.facets)
}
