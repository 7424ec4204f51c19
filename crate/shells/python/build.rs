fn main() {
    // Without these, macOS would not link the module in a build that maturin has not started.
    pyo3_build_config::add_extension_module_link_args();
}
