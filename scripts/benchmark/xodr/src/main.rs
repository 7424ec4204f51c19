//! Reads a map with the crate xodr and meshes its lanes. Prints seconds.

use std::{error::Error, hint::black_box, time::Instant};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: time-xodr MAP")?;
    let start = Instant::now();
    let network = xodr::load_file(path)?;
    let _mesh = black_box(network.surface_mesh());
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
