//! Compresses a module as xz.

use std::io::Write;

use anyhow::Result;
use liblzma::{
    stream::{Check, Filters, LzmaOptions, MatchFinder, Stream},
    write::XzEncoder,
};
use wasmparser::{Parser, Payload};

/// The values in the bytes are aligned to 2 to the power of `alignment`.
fn stream(bytes: &[u8], preset: u32, context_bits: u32, alignment: u32) -> Result<Vec<u8>> {
    let mut options = LzmaOptions::new_preset(preset)?;
    // The page keeps as much memory as the dictionary takes.
    options.dict_size(4 << 20).nice_len(273);
    options.literal_context_bits(context_bits).literal_position_bits(alignment).position_bits(alignment);
    // Of the match finders, this one makes the engine smallest.
    options.match_finder(MatchFinder::BinaryTree2).depth(500);
    let mut writer =
        XzEncoder::new_stream(Vec::new(), Stream::new_stream_encoder(Filters::new().lzma2(&options), Check::Crc32)?);
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

/// Code has no alignment, but data has, so each gets a stream of its own.
/// The preset is xz's, from 0 to 9.
pub fn packed(module: &[u8], preset: u32) -> Result<Vec<u8>> {
    let data_start = Parser::new(0).parse_all(module).find_map(|payload| match payload {
        Ok(Payload::DataSection(section)) => Some(section.range().start),
        _ => None,
    });
    let (code, data) = module.split_at(data_start.unwrap_or(module.len()));
    Ok([stream(code, preset, 4, 0)?, stream(data, preset, 0, 1)?].concat())
}
