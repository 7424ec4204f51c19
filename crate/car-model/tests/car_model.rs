use glam::Vec3;
use proptest::prelude::*;
use roadlens_car_model::{CarModel, Fitting};
use roadlens_testing::seeded;
use serde_json::{Value, json};

/// One triangle, 100 units long along z, with its tip at +z and 20 up. A texture makes it blue.
fn wedge() -> (Value, Vec<u8>) {
    let numbers: [f32; 15] = [-20.0, 0.0, 0.0, 20.0, 0.0, 0.0, 0.0, 20.0, 100.0, 0.1, 0.1, 0.2, 0.1, 0.1, 0.2];
    let mut data = numbers.map(f32::to_le_bytes).concat();
    data.extend([0, 1, 2, 0]);
    let texture = image::RgbImage::from_fn(2, 1, |x, _| if x == 0 { [0, 0, 255] } else { [255, 0, 0] }.into());
    let mut png = std::io::Cursor::new(Vec::new());
    texture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    data.extend(png.get_ref());
    let views = [(0, 36), (36, 24), (60, 3), (64, png.get_ref().len())];
    let document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "children": [1], "translation": [7, 7, 7] }, { "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "indices": 2, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
        "textures": [{ "source": 0 }],
        "images": [{ "bufferView": 3, "mimeType": "image/png" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-20, 0, 0], "max": [20, 20, 100] },
            { "bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC2" },
            { "bufferView": 2, "componentType": 5121, "count": 3, "type": "SCALAR" },
        ],
        "bufferViews": views.map(|(offset, length)| json!({ "buffer": 0, "byteOffset": offset, "byteLength": length })),
        "buffers": [{ "byteLength": data.len() }],
    });
    (document, data)
}

fn glb((document, data): (Value, Vec<u8>)) -> Vec<u8> {
    let chunk = |kind: &[u8], mut bytes: Vec<u8>| {
        bytes.resize(bytes.len().next_multiple_of(4), b' ');
        [&(bytes.len() as u32).to_le_bytes(), kind, &bytes].concat()
    };
    let chunks = [chunk(b"JSON", document.to_string().into()), chunk(b"BIN\0", data)].concat();
    [b"glTF", &2_u32.to_le_bytes()[..], &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}

fn changed(pointer: &str, value: Value) -> Vec<u8> {
    let (mut document, data) = wedge();
    *document.pointer_mut(pointer).unwrap() = value;
    glb((document, data))
}

#[test]
fn a_model_is_scaled_turned_and_stood_on_the_road() {
    let model = CarModel::read(&glb(wedge())).unwrap();
    let tip = |fitting| {
        let vertex = model.actor_meshes(fitting).unwrap().surface_vertices[2];
        assert_eq!(vertex.chart, [0.0, 0.0, 1.0]);
        Vec3::from(vertex.position)
    };
    let fitting =
        |forward: &str| serde_json::from_value::<Fitting>(json!({ "scale": 0.1, "forward": forward })).unwrap();
    assert!(tip(model.usual_fitting()).distance(Vec3::new(2.2, 0.0, 0.88)) < 1e-5);
    assert!(tip(fitting("-z")).distance(Vec3::new(-5.0, 0.0, 2.0)) < 1e-5);
    assert!(tip(fitting("+x")).distance(Vec3::new(0.0, -5.0, 2.0)) < 1e-5);
    assert!(model.actor_meshes(Fitting { scale: 0.0, ..fitting("+z") }).is_err());
}

#[test]
fn a_bad_model_is_refused_with_its_cause() {
    let mut compressed = wedge();
    compressed.0["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    let cases = [
        (b"{\"asset\": {}}".to_vec(), "not a binary glTF"),
        (glb(wedge())[..200].to_vec(), "cut short"),
        (glb(compressed), "KHR_draco_mesh_compression"),
        (changed("/nodes/0/children", json!([0])), "not a tree"),
        (changed("/nodes/0/children", json!([])), "no triangles"),
        (changed("/accessors/0/count", json!(4_000_000_000_u32)), "damaged"),
        (changed("/meshes/0/primitives/0/attributes/POSITION", json!(9)), "does not have"),
    ];
    for (bytes, cause) in cases {
        let refusal = CarModel::read(&bytes).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

fn pointers(value: &Value, at: String) -> Vec<String> {
    let inner: Vec<_> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, item)| (key.clone(), item)).collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(|(key, item)| pointers(item, format!("{at}/{key}"))).chain([at.clone()]).collect()
}

fn assert_refused_or_finite(bytes: &[u8]) {
    let tile = CarModel::read(bytes).and_then(|model| model.actor_meshes(model.usual_fitting()));
    assert!(tile.iter().flat_map(|tile| &tile.surface_vertices).flat_map(|vertex| vertex.position).all(f32::is_finite));
}

#[test]
fn no_changed_value_breaks_the_reader() {
    let values = json!([
        0,
        1,
        3,
        9,
        -1,
        1e38,
        5120,
        5123,
        5125,
        5126,
        4_294_967_295_u32,
        u64::MAX,
        "MAT4",
        "SCALAR",
        null,
        [],
        {}
    ]);
    for pointer in pointers(&wedge().0, String::new()) {
        values.as_array().unwrap().iter().for_each(|value| assert_refused_or_finite(&changed(&pointer, value.clone())));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_changed_byte_breaks_the_reader(place: prop::sample::Index, byte: u8) {
        let mut bytes = glb(wedge());
        *place.get_mut(&mut bytes) = byte;
        assert_refused_or_finite(&bytes);
    }
}
