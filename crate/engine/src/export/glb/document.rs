//! The JSON of a .glb, which is gathered while the bytes that it describes are written.

use std::io::{self, Write};

use glam::Vec3;
use roadlens_scene::{Material, Theme};
use serde_json::{Value, json};

use super::mesh::{Primitive, Vertex};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
/// The file's header, and those of its two chunks.
const HEADER_BYTES: u64 = 12 + 8 + 8;

/// A JSON array's items as text, which takes a tenth of the memory of a tree.
#[derive(Default)]
pub struct List {
    text: String,
    count: usize,
}

impl List {
    /// Gives the item's index.
    pub fn push(&mut self, item: &Value) -> usize {
        self.text.extend((self.count > 0).then_some(','));
        self.text += &item.to_string();
        self.count += 1;
        self.count - 1
    }
}

#[derive(Default)]
pub struct Document {
    pub nodes: List,
    pub meshes: List,
    accessors: List,
    views: List,
    materials: Vec<Material>,
    binary_length: u64,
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

fn file_length(bytes: u64) -> io::Result<u32> {
    let too_large = |_| io::Error::other("a .glb holds at most 4 GiB; export a part, or allow a larger tolerance");
    u32::try_from(bytes).map_err(too_large)
}

impl Document {
    fn view(&mut self, mut view: Value, bytes: &[u8], binary: &mut dyn Write) -> io::Result<usize> {
        (view["byteOffset"], view["byteLength"]) = (self.binary_length.into(), bytes.len().into());
        self.binary_length += bytes.len() as u64;
        file_length(self.binary_length)?;
        binary.write_all(bytes)?;
        Ok(self.views.push(&view))
    }

    /// Writes a primitive's bytes, and gives what stands for it in its mesh.
    pub fn primitive(
        &mut self,
        (material, Primitive { vertices, indices }): (Material, Primitive),
        binary: &mut dyn Write,
    ) -> io::Result<Value> {
        let bytes: Vec<_> = vertices.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        let view = json!({ "buffer": 0, "byteStride": size_of::<Vertex>(), "target": ARRAY_BUFFER });
        let (view, count) = (self.view(view, &bytes, binary)?, vertices.len());
        let mut attributes = [(0, "VEC3"), (12, "VEC3"), (24, "VEC2")].map(|(offset, kind)| {
            json!({ "bufferView": view, "byteOffset": offset, "componentType": FLOAT, "type": kind, "count": count })
        });
        let positions = || vertices.iter().map(|vertex| Vec3::from_slice(vertex));
        attributes[0]["min"] = json!(positions().fold(Vec3::MAX, Vec3::min).to_array());
        attributes[0]["max"] = json!(positions().fold(Vec3::MIN, Vec3::max).to_array());
        let [position, normal, chart] = attributes.map(|accessor| self.accessors.push(&accessor));
        let bytes: Vec<_> = indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        let view = self.view(json!({ "buffer": 0, "target": ELEMENT_ARRAY_BUFFER }), &bytes, binary)?;
        let accessor =
            json!({ "bufferView": view, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.len() });
        self.materials.extend((!self.materials.contains(&material)).then_some(material));
        Ok(json!({
            "attributes": { "POSITION": position, "NORMAL": normal, "TEXCOORD_0": chart },
            "indices": self.accessors.push(&accessor),
            "material": self.materials.iter().position(|known| *known == material),
        }))
    }

    /// Writes all of the file that stands before the primitives' bytes. The last node is the root.
    pub fn write_head(self, asset: &Value, out: &mut impl Write) -> io::Result<()> {
        let (root, materials) = (self.nodes.count - 1, Value::from_iter(self.materials.iter().map(material)));
        let start = format!(
            r#"{{"asset":{asset},"scene":0,"scenes":[{{"nodes":[{root}]}}],"buffers":[{{"byteLength":{}}}],"materials":{materials}"#,
            self.binary_length
        );
        let lists = [
            ("nodes", &self.nodes),
            ("meshes", &self.meshes),
            ("accessors", &self.accessors),
            ("bufferViews", &self.views),
        ];
        let members = lists.into_iter().flat_map(|(name, list)| [",\"", name, "\":[", &list.text, "]"]);
        let mut json: Vec<_> = [start.as_str()].into_iter().chain(members).chain(["}"]).collect();
        let length: u64 = json.iter().map(|piece| piece.len() as u64).sum();
        let padded = length.next_multiple_of(4);
        json.push(&"   "[..(padded - length) as usize]);
        let whole = file_length(HEADER_BYTES + padded + self.binary_length)?;
        out.write_all(&[*b"glTF", 2_u32.to_le_bytes(), whole.to_le_bytes()].concat())?;
        out.write_all(&[(padded as u32).to_le_bytes(), *b"JSON"].concat())?;
        json.iter().try_for_each(|piece| out.write_all(piece.as_bytes()))?;
        out.write_all(&[(self.binary_length as u32).to_le_bytes(), *b"BIN\0"].concat())
    }
}
