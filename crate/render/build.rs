//! Copies the shaders without their comments and indentation, which browsers would download. Lines keep their numbers.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/shader");
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    for entry in fs::read_dir("src/shader")? {
        let entry = entry?;
        let text = fs::read_to_string(entry.path())?;
        let code: Vec<_> = text.lines().map(|line| line.split("//").next().unwrap_or(line).trim()).collect();
        fs::write(Path::new(&out).join(entry.file_name()), code.join("\n") + "\n")?;
    }
    Ok(())
}
