fn main() {
    #[cfg(target_arch = "wasm32")]
    {
        roadlens_worker::provide_encoding_tables();
        roadlens_worker::serve::<roadlens_engine::protocol::EngineSession>();
    }
}
