mod limits;
mod protocol;
mod snapshot;
mod stored;
