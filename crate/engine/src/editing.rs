//! Makes the files of an edited map.

use roadlens_edit::Edit;
use roadlens_format::{EditError, InputFile};
use roadlens_input::Inputs;
use roadlens_source::{ReadError, SharedEnds, Splice};

use crate::{FORMATS, Map};

/// The files of a map after an edit, unpacked.
#[derive(Debug)]
pub struct EditedFiles {
    pub companions: Vec<InputFile>,
    /// A file that is stored still lacks the splices, so that it need not be read. Any other has been changed.
    pub main: InputFile,
    pub splices: Vec<Splice>,
    pub shared: SharedEnds,
}

impl EditedFiles {
    /// The edited file comes last.
    pub fn into_files(self) -> Result<Vec<InputFile>, ReadError> {
        let InputFile { name, bytes, .. } = self.main.whole()?;
        let main = InputFile::new(name, Splice::apply_all(&self.splices, &bytes));
        Ok(self.companions.into_iter().chain([main]).collect())
    }
}

impl Map {
    /// `files` are those that the map was opened from. Gives nothing where the edit changes nothing.
    pub fn edited(&self, edit: &Edit, files: Vec<InputFile>) -> Result<Option<EditedFiles>, EditError> {
        let (patch, mut inputs) = (self.editing().patch(edit)?, Inputs::sort(files, FORMATS)?);
        let main = inputs.documents.pop().ok_or(ReadError::new("the map's file is not there"))?;
        let elevation = inputs.take_elevation().into_iter().flat_map(|files| files.into_files());
        let companions = inputs.projector.into_iter().chain(elevation).collect();
        if patch.changes_nothing() {
            return Ok(None);
        }
        let patch = match main.stored {
            Some(_) => patch.into_splices(),
            None => Err(patch),
        };
        Ok(match patch {
            Ok((splices, shared)) => Some(EditedFiles { companions, main, splices, shared }),
            Err(patch) => {
                let InputFile { name, bytes, .. } = main.whole()?;
                let main = Some(patch.apply(&bytes)).filter(|new| *new != bytes).map(|new| InputFile::new(name, new));
                main.map(|main| EditedFiles { companions, main, splices: Vec::new(), shared: SharedEnds::default() })
            }
        })
    }
}
