#[derive(Debug, thiserror::Error)]
pub enum ViewError {
    #[error("a tile is cut short")]
    TruncatedTile,
    #[error("part of the map is too large for this graphics device")]
    TileTooLarge,
    #[error("there is no such slot")]
    NoSuchSlot,
    #[error("this module does not have that graphics back end")]
    NoSuchBackend,
}
