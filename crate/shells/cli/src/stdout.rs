//! Standard output, whose reader may leave early.

use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

/// Once a reader such as `head` has closed the pipe, the rest is dropped. So a verb still writes its files and gives
/// its exit status.
pub struct Stdout(Option<BufWriter<StdoutLock<'static>>>);

impl Stdout {
    pub fn lock() -> Self {
        Self(Some(BufWriter::new(io::stdout().lock())))
    }

    pub fn is_closed(&self) -> bool {
        self.0.is_none()
    }

    fn unless_closed(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match self.0.as_mut().map_or(Ok(()), |out| act(out)) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.0 = None,
            outcome => outcome?,
        }
        Ok(())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(|out| out.flush())
    }
}
