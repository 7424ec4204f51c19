//! Meshes as glTF's accessors, materials and bytes.

use std::{
    collections::{BTreeMap, HashMap},
    io::{self, Write},
};

use glam::{DVec2, DVec3, Vec3};
use gltf::binary::{Glb, Header};
use roadlens_mesh::Patch;
use roadlens_scene::{Material, Theme};
use serde_json::{Value, json};

use super::slivers;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// Position, normal and texture coordinates.
type Vertex = [f32; 8];

#[derive(Default)]
struct Primitive {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

/// By material.
#[derive(Default)]
pub struct Mesh(BTreeMap<usize, Primitive>);

#[derive(Default)]
pub struct Buffers {
    vertices: Vec<u8>,
    indices: Vec<u8>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    materials: Vec<Material>,
}

fn y_up(vector: DVec3) -> [f32; 3] {
    [vector.x, vector.z, -vector.y].map(|part| part as f32 + 0.0)
}

/// As seen along the axis that is nearest to the normal.
fn box_chart(point: DVec3, normal: DVec3) -> DVec2 {
    match normal.abs().max_position() {
        0 => DVec2::new(point.y, -point.z),
        1 => DVec2::new(point.x, -point.z),
        _ => DVec2::new(point.x, -point.y),
    }
}

impl Mesh {
    pub fn add(&mut self, patch: &Patch, place: impl FnMut(DVec3) -> DVec3) {
        let (points, mut triangles): (Vec<_>, _) =
            (patch.points.iter().copied().map(place).collect(), patch.triangles.clone());
        slivers::flip_away(&points, &mut triangles);
        let vertex = |(index, normal): (usize, Option<DVec3>)| {
            let (normal, point) = (normal?, points[index]);
            let chart = patch.lane_chart(index).unwrap_or_else(|| box_chart(point, normal));
            let ([x, y, z], [i, j, k]) = (y_up(point), y_up(normal));
            Some([x, y, z, i, j, k, chart.x as f32, chart.y as f32])
        };
        let vertices: Vec<_> = patch.normals().into_iter().enumerate().map(vertex).collect();
        let (Primitive { vertices: all, indices }, mut numbers) =
            (self.0.entry(patch.material as usize).or_default(), HashMap::new());
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| vertices[corner as usize].unwrap_or_default());
            if a[..3] != b[..3] && b[..3] != c[..3] && c[..3] != a[..3] {
                indices.extend([a, b, c].map(|vertex| {
                    *numbers.entry(vertex.map(f32::to_bits)).or_insert_with(|| {
                        all.push(vertex);
                        all.len() as u32 - 1
                    })
                }));
            }
        }
    }
}

fn material(material: &Material) -> Value {
    let linear = |byte: u8| match f64::from(byte) / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    };
    // The last digits of a power differ from one platform to the next.
    let rounded = |value: f64| (value * 1e5).round() / 1e5;
    let [_, red, green, blue] = material.colour(Theme::Light).to_be_bytes().map(linear).map(rounded);
    let (alpha, mode) = if *material == Material::Veil { (0.3, "BLEND") } else { (1.0, "OPAQUE") };
    let look = json!({ "baseColorFactor": [red, green, blue, alpha], "metallicFactor": 0, "roughnessFactor": 0.9 });
    json!({ "name": format!("{material:?}"), "pbrMetallicRoughness": look, "alphaMode": mode, "doubleSided": true })
}

impl Buffers {
    fn primitive(&mut self, material: Material, Primitive { vertices, indices }: Primitive) -> Value {
        let (first, start, count) = (self.accessors.len(), self.vertices.len(), vertices.len());
        for (offset, kind) in [(0, "VEC3"), (12, "VEC3"), (24, "VEC2")] {
            self.accessors.push(json!({ "bufferView": 0, "byteOffset": start + offset, "componentType": FLOAT, "type": kind, "count": count }));
        }
        let positions = || vertices.iter().map(|vertex| Vec3::from_slice(vertex));
        self.accessors[first]["min"] = json!(positions().fold(Vec3::MAX, Vec3::min).to_array());
        self.accessors[first]["max"] = json!(positions().fold(Vec3::MIN, Vec3::max).to_array());
        let (start, count) = (self.indices.len(), indices.len());
        self.accessors.push(json!({ "bufferView": 1, "byteOffset": start, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": count }));
        self.vertices.extend(vertices.iter().flatten().flat_map(|number| number.to_le_bytes()));
        self.indices.extend(indices.iter().flat_map(|index| index.to_le_bytes()));
        self.materials.extend((!self.materials.contains(&material)).then_some(material));
        let attributes = json!({ "POSITION": first, "NORMAL": first + 1, "TEXCOORD_0": first + 2 });
        json!({ "attributes": attributes, "indices": first + 3, "material": self.materials.iter().position(|known| *known == material) })
    }

    /// Gives its index; nothing for one without triangles.
    pub fn add(&mut self, name: &str, Mesh(parts): Mesh) -> Option<usize> {
        let parts = parts.into_iter().filter(|(_, primitive)| !primitive.indices.is_empty());
        let primitives: Vec<_> =
            parts.map(|(material, primitive)| self.primitive(Material::ALL[material], primitive)).collect();
        (!primitives.is_empty()).then(|| {
            self.meshes.push(json!({ "name": name, "primitives": primitives }));
            self.meshes.len() - 1
        })
    }

    pub fn finish(mut self, mut document: Value, out: &mut impl Write) -> io::Result<()> {
        let (vertices, indices) = (self.vertices.len(), self.indices.len());
        document["buffers"] = json!([{ "byteLength": vertices + indices }]);
        document["bufferViews"] = json!([
            { "buffer": 0, "byteLength": vertices, "byteStride": size_of::<Vertex>(), "target": ARRAY_BUFFER },
            { "buffer": 0, "byteOffset": vertices, "byteLength": indices, "target": ELEMENT_ARRAY_BUFFER },
        ]);
        (document["accessors"], document["meshes"]) = (self.accessors.into(), self.meshes.into());
        document["materials"] = self.materials.iter().map(material).collect();
        let json = serde_json::to_vec(&document)?;
        let too_large = |_| io::Error::other("a .glb holds at most 4 GiB; export a part, or allow a larger tolerance");
        let length = u32::try_from(json.len() as u64 + vertices as u64 + indices as u64 + 32).map_err(too_large)?;
        self.vertices.append(&mut self.indices);
        let header = Header { magic: *b"glTF", version: 2, length };
        Glb { header, json: json.into(), bin: Some(self.vertices.into()) }.to_writer(out).map_err(io::Error::other)
    }
}
