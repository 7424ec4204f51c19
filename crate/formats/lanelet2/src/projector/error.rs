/// The reason why a projector file cannot be used. Each message is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum ProjectorError {
    #[error("projector information is plain keys and values, in under {max_bytes} bytes")]
    NotPlain { max_bytes: usize },
    #[error("the YAML is not well formed: {0}")]
    Malformed(#[from] yaml_rust2::ScanError),
    #[error("it has no projector_type")]
    NoType,
    #[error("projector_type is {0}, not one of MGRS, LocalCartesianUTM, LocalCartesian, TransverseMercator or Local")]
    UnknownType(String),
    #[error("{0} needs a map_origin with latitude and longitude")]
    NoOrigin(String),
    #[error("its map_origin lies outside {0}")]
    OriginOutside(String),
    #[error("MGRS needs an mgrs_grid, such as 54SUE")]
    NoSquare,
    #[error("\"{0}\" is not an MGRS square")]
    UnknownSquare(String),
    #[error("its scale_factor must be above 0")]
    Scale,
}
