use std::sync::Arc;

use roadlens_source::{Findings, Source, StoredFile, root_name};

/// This much of a file's start tells its format. It has room for a licence before an XML root element.
pub const SNIFFED_BYTES: usize = 16_000;

#[derive(Clone, Debug)]
pub struct InputFile {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The bytes can be read again from here, so a reader need not keep them.
    pub stored: Option<Arc<dyn StoredFile>>,
}

impl InputFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), stored: None }
    }

    /// There is no name where the file does not start as XML.
    pub fn xml_root(&self) -> Option<String> {
        let root_in = |bytes: &[u8]| {
            let mut source = Source::default();
            source.add("", bytes, &Findings::default());
            root_name(source.text())
        };
        // The whole file is decoded only where its start has no root.
        self.bytes.get(..SNIFFED_BYTES).and_then(root_in).or_else(|| root_in(&self.bytes))
    }
}

/// Gives a path's last part in lower case, split at its last dot.
pub fn stem_and_extension(path: &str) -> (String, String) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    (stem.to_owned(), extension.to_owned())
}
