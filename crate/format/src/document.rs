//! The traits that a format implements.

use std::{any::Any, pin::Pin, sync::Arc};

use glam::DVec3;
use roadlens_geo::Georeference;
use roadlens_network::{LaneEnd, Network, SnapshotError};
use roadlens_source::{Findings, ReadError, SharedEnds, Source, Span, TextPatch};

use crate::{Cutter, EditError, Editor, FormatDescription, Info, InputFile, PieceList, Variant};

/// Long work that calls [`crate::yield_now`] between its steps, so that a worker can answer other requests meanwhile.
pub type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// The unpacked files of one map. Only the file of a format of single files can be stored.
pub struct MapFiles {
    /// A format of single files gets exactly one.
    pub files: Vec<InputFile>,
    pub projector: Option<InputFile>,
}

pub struct ReadContext<'a> {
    /// These are the names of the variants that the user has turned on.
    pub variants: &'a [String],
    /// A refusal can name all known formats.
    pub formats: &'a [&'static dyn Format],
    pub findings: &'a Findings,
    /// This is told the fraction that has been read.
    pub progress: &'a dyn Fn(f64),
}

pub trait Format: Sync {
    fn description(&self) -> &'static FormatDescription;

    /// Tells by the content whether a single file is of this format. The file may be cut off after its start.
    fn recognises(&self, file: &InputFile) -> bool {
        let is_root = |root: &str| file.xml_root().is_some_and(|own| own.eq_ignore_ascii_case(root));
        self.description().root.is_some_and(is_root)
    }

    /// Starts to read a map piece by piece, or gives the files back for [`Self::read`]. A stored file is not read yet.
    fn piece_reader(&self, files: MapFiles, _variants: &[String]) -> Result<Box<dyn PieceReader>, MapFiles> {
        Err(files)
    }

    /// Parses the files. A bad record costs only itself, and every repair is a finding. A format needs either this
    /// method or a piece reader.
    fn read(&self, files: MapFiles, context: &ReadContext) -> Result<Box<dyn Document>, ReadError> {
        let reader = self.piece_reader(files, context.variants).map_err(|_| ReadError::new("there is no file"))?;
        Ok(reader.finish(context)?.0)
    }
}

/// The right and left edge of a road, at a few places along it.
pub type RoadOutline = Vec<[DVec3; 2]>;

/// A map that is being read. Its pieces may be read in any order, here or by another reader of the same file.
pub trait PieceReader {
    /// A small file has no pieces.
    fn piece_count(&self) -> usize;

    /// Tells whether another reader could get the same text from the file.
    fn is_shareable(&self) -> bool;

    /// Returns false once a piece cannot be read alone. The others are then of no use.
    fn read_piece(&mut self, index: usize) -> bool;

    /// Returns the roads of a piece that has been read.
    fn outlines(&self, index: usize) -> Vec<RoadOutline>;

    /// Hands over a piece that has been read, for [`Self::receive_piece`].
    fn send_piece(&mut self, index: usize) -> Result<Vec<u8>, SnapshotError>;

    fn receive_piece(&mut self, index: usize, sent: &[u8]) -> Result<(), SnapshotError>;

    /// Takes over the pieces that an earlier version of the map shares with this one, and reads the text between them.
    /// That version was read with the same variants, and no piece of this one has been read yet. Pieces within
    /// the `shared` ends are taken without being compared.
    fn reuse(&mut self, earlier: &dyn Document, pieces: &PieceList, shared: SharedEnds);

    /// Reads the pieces that are still lacking, and joins all.
    fn finish(self: Box<Self>, context: &ReadContext) -> Result<(Box<dyn Document>, PieceList), ReadError>;
}

/// What a file says of itself.
#[derive(Clone, Default)]
pub struct Header {
    /// The attributes of these elements describe the file. Each element has a prefix for their names.
    pub elements: Vec<(&'static str, Span)>,
    /// A format that has no attributes describes the file by these.
    pub tags: Vec<(String, String)>,
    pub georeference: Option<String>,
    /// An item's facts are its element's attributes or its row's fields, which are read from the text on demand.
    pub has_facts_in_attributes: bool,
}

pub struct Lowered {
    pub network: Network,
    pub info: Info,
    pub header: Header,
    pub georeference: Option<Georeference>,
    /// Autoware's `map` frame is given where it is not the frame of the network.
    pub ros_georeference: Option<Georeference>,
    /// The file has only latitudes and longitudes, so the origin is our own choice.
    pub is_frame_arbitrary: bool,
    /// These variants would change this map.
    pub variants: Vec<Variant>,
    /// The format takes a projector file, but did not use the one given, for this reason.
    pub why_no_projector: Option<&'static str>,
}

impl Lowered {
    pub fn new(network: Network, info: Info, header: Header, georeference: Option<Georeference>) -> Self {
        Self {
            network,
            info,
            header,
            georeference,
            ros_georeference: None,
            is_frame_arbitrary: false,
            variants: Vec::new(),
            why_no_projector: None,
        }
    }
}

/// What a format's own checks hand on to those that all formats share.
pub struct Checked {
    /// The network is as the file has it, with no variant and no terrain.
    pub network: Network,
    /// The format's checks have reported these unlinked ends already.
    pub explained: Vec<LaneEnd>,
    /// The span is that of the element which states it, if one does.
    pub georeference: Option<(Georeference, Span)>,
}

/// A map in its own format again, with nothing lost.
pub struct Rewritten {
    pub text: String,
    pub warnings: Vec<String>,
    /// This is the text of the projector file that belongs beside it.
    pub projector: Option<String>,
}

/// A parsed map in its format's own terms. Drawing, checking and exporting all start from it.
pub trait Document: Any + Send + Sync {
    /// Spans refer to this text. A binary format gives its elements in text form.
    fn source(&self) -> &Arc<Source>;

    fn lower(&self, findings: &Findings) -> Result<Lowered, ReadError>;

    /// Lowers the map and runs the format's own checks. A format that has none gives nothing.
    fn check<'a>(&'a self, _findings: &'a Findings) -> Option<Task<'a, Result<Checked, ReadError>>> {
        None
    }

    /// Gives the format's own elements as bytes, for a [`crate::Profile`] that may run in another worker.
    fn profile_input(&self) -> Result<Vec<u8>, SnapshotError> {
        Ok(Vec::new())
    }

    /// Lets `change` use the format's editor. The network is the one that this was lowered into.
    fn edit(
        &self,
        _network: &Network,
        _change: &mut dyn FnMut(&mut dyn Editor) -> Result<(), EditError>,
    ) -> Result<TextPatch<'_>, EditError> {
        Err(EditError::Unsupported)
    }

    /// Lets `choose` take elements, and gives the text of a map that holds them.
    fn cut(&self, _choose: &mut dyn FnMut(&mut dyn Cutter) -> Result<(), EditError>) -> Result<String, EditError> {
        Err(EditError::Unsupported)
    }

    /// Exports the map to its own format. `given` replaces its georeference.
    fn rewrite(&self, _given: Option<&Georeference>) -> Option<Result<Rewritten, EditError>> {
        None
    }
}
