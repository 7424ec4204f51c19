//! The open map in another format.

use std::io::{self, BufWriter, Write};

use js_sys::Uint8Array;
use roadlens_engine::ExportFormat;
use wasm_bindgen::prelude::*;

use crate::{OpenMap, from_js, refusal};

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"
import type { ExportOptions } from "./ExportOptions";
"#;

/// The pieces go to JavaScript as they are made, since the module never gives memory back.
const PIECE_BYTES: usize = 1 << 20;

#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Exported {
    pub pieces: Vec<Uint8Array>,
    pub warnings: Vec<String>,
    /// For Lanelet2: the text of Autoware's projector file.
    pub projector: Option<String>,
}

impl Write for Exported {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pieces.push(bytes.into());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[wasm_bindgen]
impl OpenMap {
    #[wasm_bindgen(js_name = exportAs)]
    pub fn export_as(
        &self,
        extension: &str,
        #[wasm_bindgen(unchecked_param_type = "ExportOptions")] options: JsValue,
    ) -> Result<Exported, JsError> {
        let format = ExportFormat::of_extension(extension).ok_or_else(|| refusal("there is no such format"))?;
        let mut out = BufWriter::with_capacity(PIECE_BYTES, Exported::default());
        let options = from_js(options)?;
        let warnings = self.map.export(format, &options, &mut out)?;
        let projector = (format == ExportFormat::Lanelet2).then(|| self.map.projector_file(&options)).transpose()?;
        Ok(Exported { warnings, projector: projector.map(|file| file.text()), ..out.into_inner().map_err(refusal)? })
    }
}
