fn main() {
    // Each static keeps its name as a data segment, by which roadlens-bindings finds the tables of encodings.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|name| name == "wasm32") {
        println!("cargo::rustc-link-arg-bin=engine=--no-merge-data-segments");
    }
}
