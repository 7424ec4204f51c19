//! The `roadlens` command.

use std::process::ExitCode;

/// A map is read into many small parts, which the system's allocator is slow to hand out.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    roadlens_cli::main(std::env::args_os()).into()
}
