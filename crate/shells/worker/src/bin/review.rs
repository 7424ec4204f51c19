fn main() {
    #[cfg(target_arch = "wasm32")]
    roadlens_worker::serve::<roadlens_engine::protocol::ReviewSession>();
}
