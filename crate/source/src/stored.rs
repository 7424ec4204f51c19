//! Text that stays in its file, and is read again when it is wanted.

use std::{
    borrow::Cow,
    fmt, io,
    ops::Range,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

/// A read costs much the same up to this size, and the next one is often close by.
const WINDOW_BYTES: usize = 1 << 18;
/// A window starts this far before what is asked for, since an element's parent is often wanted next.
const LOOK_BACK_BYTES: usize = 1 << 15;

/// A file that can be read at any place, for as long as it is not changed or removed.
pub trait StoredFile: Send + Sync {
    fn size(&self) -> u64;

    /// Gives all the bytes of a range that lies within the file.
    fn read(&self, range: Range<usize>) -> io::Result<Vec<u8>>;
}

impl fmt::Debug for dyn StoredFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a stored file of {} bytes", self.size())
    }
}

#[derive(Debug, Default)]
struct Window {
    start: usize,
    bytes: Vec<u8>,
}

/// The UTF-8 text that fills a file from an offset on. Where the file cannot be read, the text is empty.
#[derive(Debug)]
pub(crate) struct StoredText {
    file: Arc<dyn StoredFile>,
    pub offset: usize,
    window: Mutex<Window>,
    whole: OnceLock<String>,
    failure: Mutex<Option<io::Error>>,
}

impl StoredText {
    pub fn new(file: Arc<dyn StoredFile>, offset: usize) -> Self {
        Self { file, offset, window: Mutex::default(), whole: OnceLock::new(), failure: Mutex::default() }
    }

    pub fn len(&self) -> usize {
        self.file.size() as usize - self.offset
    }

    fn fetch(&self, range: Range<usize>) -> Option<Vec<u8>> {
        let fail = |error| *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
        self.file.read(self.offset + range.start..self.offset + range.end).map_err(fail).ok()
    }

    /// Reads all of the text, and keeps it in memory from then on.
    pub fn whole(&self) -> &str {
        let read = || String::from_utf8(self.fetch(0..self.len())?).ok().map(|text| self.whole.get_or_init(|| text));
        self.whole.get().or_else(read).map_or("", String::as_str)
    }

    /// The range must lie within the text.
    pub fn bytes(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        if let Some(whole) = self.whole.get() {
            return whole.as_bytes()[range].into();
        }
        // Threads read long runs of records, and must not wait for one another.
        if range.len() > WINDOW_BYTES / 2 {
            return self.fetch(range).unwrap_or_default().into();
        }
        let mut window = self.window.lock().unwrap_or_else(PoisonError::into_inner);
        if range.start < window.start || range.end > window.start + window.bytes.len() {
            let start = range.start.saturating_sub(LOOK_BACK_BYTES);
            let Some(bytes) = self.fetch(start..(start + WINDOW_BYTES).min(self.len())) else {
                return Cow::default();
            };
            *window = Window { start, bytes };
        }
        window.bytes[range.start - window.start..range.end - window.start].to_vec().into()
    }

    pub fn take_failure(&self) -> Option<io::Error> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
