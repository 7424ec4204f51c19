use postcard::{Error as SnapshotError, de_flavors::Flavor};
use roadlens_source::StoredFile;

const PIECE_BYTES: usize = 1 << 20;

/// Reads a file piece by piece, since all of a snapshot takes half as much memory again as its network.
pub struct Pieces<'a> {
    file: &'a dyn StoredFile,
    /// The piece begins at this offset in the file.
    start: usize,
    piece: Vec<u8>,
    taken: usize,
}

impl<'a> Pieces<'a> {
    pub fn of(file: &'a dyn StoredFile) -> Self {
        Self { file, start: 0, piece: Vec::new(), taken: 0 }
    }

    #[cold]
    fn read_on(&mut self, min_bytes: usize) -> Result<(), SnapshotError> {
        (self.start, self.taken) = (self.start + self.taken, 0);
        let end = self.start.saturating_add(min_bytes.max(PIECE_BYTES)).min(self.file.size() as usize);
        let piece = self.file.read(self.start..end).ok().filter(|piece| piece.len() >= min_bytes);
        self.piece = piece.ok_or(SnapshotError::DeserializeUnexpectedEnd)?;
        Ok(())
    }
}

impl<'de> Flavor<'de> for Pieces<'de> {
    type Remainder = ();
    type Source = ();

    fn pop(&mut self) -> Result<u8, SnapshotError> {
        Ok(self.try_take_n_temp(1)?[0])
    }

    /// Nothing that is read may borrow from a piece.
    fn try_take_n(&mut self, _: usize) -> Result<&'de [u8], SnapshotError> {
        Err(SnapshotError::WontImplement)
    }

    fn try_take_n_temp<'a>(&'a mut self, count: usize) -> Result<&'a [u8], SnapshotError>
    where
        'de: 'a,
    {
        if count > self.piece.len() - self.taken {
            self.read_on(count)?;
        }
        self.taken += count;
        Ok(&self.piece[self.taken - count..self.taken])
    }

    fn finalize(self) -> Result<(), SnapshotError> {
        Ok(())
    }
}
