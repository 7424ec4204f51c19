mod limits;
mod protocol;
mod snapshot;
