//! The JSON of a .glb, which is gathered while the bytes that it describes are written.

use std::{
    io::{self, Write},
    marker::PhantomData,
};

use glam::Vec3;
use gltf_json::{
    self as gltf, Accessor, Index,
    accessor::{ComponentType, GenericComponentType, Type},
    buffer::{Stride, Target, View},
    material::{AlphaMode, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor},
    mesh::{Mode, Semantic},
    validation::Checked::Valid,
};
use roadlens_scene::{Material, Theme};
use serde::Serialize;
use serde_json::json;

use super::mesh::{Primitive, Vertex};

/// The file has a header, and so has each of its two chunks.
const HEADER_BYTES: u64 = 12 + 8 + 8;

/// A JSON array's items as text, which takes a fraction of the memory of their structs.
pub struct List<T> {
    text: Vec<u8>,
    count: u32,
    items: PhantomData<T>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { text: Vec::new(), count: 0, items: PhantomData }
    }
}

impl<T: Serialize> List<T> {
    pub fn push(&mut self, item: &T) -> io::Result<Index<T>> {
        self.text.extend((self.count > 0).then_some(b','));
        serde_json::to_writer(&mut self.text, item)?;
        self.count += 1;
        Ok(Index::new(self.count - 1))
    }
}

#[derive(Default)]
pub struct Document {
    pub nodes: List<gltf::Node>,
    pub meshes: List<gltf::Mesh>,
    accessors: List<Accessor>,
    views: List<View>,
    materials: Vec<Material>,
    binary_length: u64,
}

fn material(material: &Material) -> gltf::Material {
    let linear = |byte: u8| match f64::from(byte) / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    // The last digits of a power differ from one platform to the next.
    let rounded = |value: f64| ((value * 1e5).round() / 1e5) as f32;
    let [_, red, green, blue] = material.colour(Theme::Light).to_be_bytes().map(linear).map(rounded);
    let (alpha, mode) = if *material == Material::Veil { (0.3, AlphaMode::Blend) } else { (1.0, AlphaMode::Opaque) };
    gltf::Material {
        name: Some(format!("{material:?}")),
        pbr_metallic_roughness: PbrMetallicRoughness {
            base_color_factor: PbrBaseColorFactor([red, green, blue, alpha]),
            metallic_factor: StrengthFactor(0.0),
            roughness_factor: StrengthFactor(0.9),
            ..Default::default()
        },
        alpha_mode: Valid(mode),
        double_sided: true,
        ..Default::default()
    }
}

fn accessor(view: Index<View>, offset: Option<u64>, component: ComponentType, shape: Type, count: usize) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: offset.map(Into::into),
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(shape),
        min: None,
        max: None,
        normalized: false,
        sparse: None,
        name: None,
        extensions: None,
        extras: None,
    }
}

fn file_length(bytes: u64) -> io::Result<u32> {
    let too_large = |_| io::Error::other("a .glb holds at most 4 GiB; export a part, or allow a larger tolerance");
    u32::try_from(bytes).map_err(too_large)
}

impl Document {
    fn view(&mut self, target: Target, bytes: &[u8], binary: &mut dyn Write) -> io::Result<Index<View>> {
        let view = View {
            buffer: Index::new(0),
            byte_offset: Some(self.binary_length.into()),
            byte_length: bytes.len().into(),
            byte_stride: (target == Target::ArrayBuffer).then_some(Stride(size_of::<Vertex>())),
            target: Some(Valid(target)),
            name: None,
            extensions: None,
            extras: None,
        };
        self.binary_length += bytes.len() as u64;
        file_length(self.binary_length)?;
        binary.write_all(bytes)?;
        self.views.push(&view)
    }

    /// Writes a primitive's bytes, and gives what stands for it in its mesh.
    pub fn primitive(
        &mut self,
        (material, Primitive { vertices, indices }): (Material, Primitive),
        binary: &mut dyn Write,
    ) -> io::Result<gltf::mesh::Primitive> {
        let bytes: Vec<_> = vertices.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        let view = self.view(Target::ArrayBuffer, &bytes, binary)?;
        let attribute = |offset, shape| accessor(view, Some(offset), ComponentType::F32, shape, vertices.len());
        let points = || vertices.iter().map(|vertex| Vec3::from_slice(vertex));
        let positions = Accessor {
            min: Some(json!(points().fold(Vec3::MAX, Vec3::min).to_array())),
            max: Some(json!(points().fold(Vec3::MIN, Vec3::max).to_array())),
            ..attribute(0, Type::Vec3)
        };
        let attributes = [
            (Valid(Semantic::Positions), self.accessors.push(&positions)?),
            (Valid(Semantic::Normals), self.accessors.push(&attribute(12, Type::Vec3))?),
            (Valid(Semantic::TexCoords(0)), self.accessors.push(&attribute(24, Type::Vec2))?),
        ];
        let bytes: Vec<_> = indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        let view = self.view(Target::ElementArrayBuffer, &bytes, binary)?;
        self.materials.extend((!self.materials.contains(&material)).then_some(material));
        Ok(gltf::mesh::Primitive {
            attributes: attributes.into(),
            indices: Some(self.accessors.push(&accessor(
                view,
                None,
                ComponentType::U32,
                Type::Scalar,
                indices.len(),
            ))?),
            material: self.materials.iter().position(|known| *known == material).map(|index| Index::new(index as u32)),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        })
    }

    /// Writes all of the file that stands before the primitives' bytes. The last node is the root.
    pub fn write_head(self, asset: gltf::Asset, out: &mut impl Write) -> io::Result<()> {
        let nodes = vec![Index::new(self.nodes.count - 1)];
        let byte_length = self.binary_length.into();
        let root = serde_json::to_vec(&gltf::Root {
            asset,
            scene: Some(Index::new(0)),
            scenes: vec![gltf::Scene { nodes, name: None, extensions: None, extras: None }],
            buffers: vec![gltf::Buffer { byte_length, uri: None, name: None, extensions: None, extras: None }],
            materials: self.materials.iter().map(material).collect(),
            ..Default::default()
        })?;
        let lists = [
            ("nodes", &self.nodes.text),
            ("meshes", &self.meshes.text),
            ("accessors", &self.accessors.text),
            ("bufferViews", &self.views.text),
        ];
        // The lists go in before the root's closing brace.
        let (opening, closing) = root.split_at(root.len() - 1);
        let members = lists.into_iter().flat_map(|(name, text)| [b",\"", name.as_bytes(), b"\":[", text, b"]"]);
        let mut json: Vec<_> = [opening].into_iter().chain(members).chain([closing]).collect();
        let length: u64 = json.iter().map(|piece| piece.len() as u64).sum();
        let padded = length.next_multiple_of(4);
        json.push(&b"   "[..(padded - length) as usize]);
        let whole = file_length(HEADER_BYTES + padded + self.binary_length)?;
        out.write_all(&[*b"glTF", 2_u32.to_le_bytes(), whole.to_le_bytes()].concat())?;
        out.write_all(&[(padded as u32).to_le_bytes(), *b"JSON"].concat())?;
        json.iter().try_for_each(|piece| out.write_all(piece))?;
        out.write_all(&[(self.binary_length as u32).to_le_bytes(), *b"BIN\0"].concat())
    }
}
