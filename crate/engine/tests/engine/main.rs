mod baked;
mod limits;
mod pieces;
mod protocol;
mod snapshot;
mod stored;
mod tiled;
