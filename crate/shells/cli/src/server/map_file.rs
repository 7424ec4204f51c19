//! A file of the map, as it is on disk at the moment.

use std::{io, path::Path, time::UNIX_EPOCH};

use axum::{
    body::Body,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use tokio::{fs::File, io::AsyncReadExt};
use tokio_util::io::ReaderStream;

/// Under this type no browser runs a file as a page or a script, whatever its name.
pub const ANY_BYTES: &str = "application/octet-stream";
const PIECE_BYTES: usize = 1 << 18;

pub async fn send(path: &Path, request: &HeaderMap) -> io::Result<Response> {
    let file = File::open(path).await?;
    // The metadata is that of the open file, since an editor may put another in its place.
    let metadata = file.metadata().await?;
    if !metadata.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    let modified = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_else(|before| before.duration());
    let (size, tag) = (metadata.len(), format!("\"{:x}-{:x}\"", modified.as_nanos(), metadata.len()));
    if request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return Ok((StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response());
    }
    let headers =
        [(header::ETAG, tag), (header::CONTENT_TYPE, ANY_BYTES.into()), (header::CONTENT_LENGTH, size.to_string())];
    Ok((headers, Body::from_stream(ReaderStream::with_capacity(file.take(size), PIECE_BYTES))).into_response())
}
