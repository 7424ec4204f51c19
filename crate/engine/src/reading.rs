//! A map between its files and its document.

use std::sync::Arc;

use roadlens_format::{Document, Format, InputFile, MapFiles, PieceList, PieceReader, ReadContext};
use roadlens_input::Inputs;
use roadlens_source::{Findings, ReadError, SharedEnds};

use crate::FORMATS;

#[derive(Clone)]
pub(crate) struct Parsed {
    pub document: Arc<dyn Document>,
    pieces: Arc<PieceList>,
    variants: Vec<String>,
}

pub(crate) struct Reading {
    pub format: &'static dyn Format,
    /// Each sentence tells of a file that is left out.
    pub left_out: Vec<String>,
    pub projector_name: Option<String>,
    /// A format that reads no pieces still has its files.
    pub pieces: Result<Box<dyn PieceReader>, MapFiles>,
    findings: Findings,
    variants: Vec<String>,
}

impl Reading {
    pub fn start(inputs: Inputs, variants: Vec<String>) -> Result<Self, ReadError> {
        let (findings, left_out) = (Findings::default(), inputs.left_out().collect());
        let projector_name = inputs.projector.as_ref().map(|file| file.name.clone());
        let (format, files) = inputs.into_map(&findings)?;
        let pieces = match format.piece_reader(files, &variants) {
            Ok(reader) => Ok(reader),
            Err(MapFiles { files, projector }) => {
                Err(MapFiles { files: files.into_iter().map(InputFile::whole).collect::<Result<_, _>>()?, projector })
            }
        };
        Ok(Self { format, left_out, projector_name, pieces, findings, variants })
    }

    /// Takes over the pieces of an earlier version of the map that have not changed.
    pub fn reuse(&mut self, earlier: &Parsed, shared: SharedEnds) {
        if let Ok(reader) = &mut self.pieces
            && self.variants == earlier.variants
        {
            reader.reuse(&*earlier.document, &earlier.pieces, shared);
        }
    }

    /// `progress` is told the fraction that has been read.
    pub fn finish(self, progress: &dyn Fn(f64)) -> Result<(Parsed, Findings), ReadError> {
        let context = &ReadContext { variants: &self.variants, formats: FORMATS, findings: &self.findings, progress };
        let (document, pieces) = match self.pieces {
            Ok(reader) => reader.finish(context)?,
            Err(files) => (self.format.read(files, context)?, PieceList::default()),
        };
        document.source().ensure_was_readable()?;
        Ok((Parsed { document: document.into(), pieces: pieces.into(), variants: self.variants }, self.findings))
    }
}
