/// Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum OverlayError {
    #[error("the map has no lanes to put it on")]
    NoLanes,
    #[error("its positions are on Earth, and the map is not georeferenced")]
    NoGeoreference,
    #[error("it lies outside the map's projection")]
    OutsideProjection,
    #[error(transparent)]
    Track(#[from] roadlens_tracks::TrackError),
    #[error(transparent)]
    Cloud(#[from] roadlens_cloud::CloudError),
    #[error(transparent)]
    Imagery(#[from] roadlens_imagery::ImageryError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
