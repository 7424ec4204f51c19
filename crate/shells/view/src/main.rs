//! The renderer and the camera, as WebAssembly for the page. Internal: not a public interface.
#![no_main]
#![cfg(target_arch = "wasm32")]

mod error;
mod screen;
mod view;
