use naga::{
    back::glsl,
    valid::{Capabilities, ValidationFlags, Validator},
};

/// The native back ends accept more than WebGL2 does, so drawing with them does not show this.
#[test]
fn every_shader_translates_to_the_glsl_of_webgl2() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/shader")).unwrap();
    let source: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let module = naga::front::wgsl::parse_str(&source).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    assert_eq!(module.entry_points.len(), source.matches("@vertex").count() + source.matches("@fragment").count());
    for entry in &module.entry_points {
        let stage =
            glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
        let mut text = String::new();
        let writer = glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default());
        writer.and_then(|mut writer| writer.write()).unwrap_or_else(|error| panic!("{}: {error}", entry.name));
        assert!(text.starts_with("#version 300 es") && !text.contains("#extension"), "{}:\n{text}", entry.name);
    }
}
