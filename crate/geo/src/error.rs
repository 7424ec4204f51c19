/// The reason why a coordinate system cannot be used. Each message is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum ProjectionError {
    #[error("it is neither a PROJ string nor an EPSG code")]
    NotADefinition,
    #[error("EPSG:{0} is not a known code")]
    UnknownCode(String),
    #[error("EPSG:{0} is not supported; give the system as a PROJ string")]
    UnsupportedCode(u16),
    #[error("{0} is not supported")]
    Unsupported(String),
    #[error("+proj=utm needs a +zone")]
    NoZone,
    #[error("the shift from its datum to WGS 84 is not known; state it with +towgs84")]
    NoDatumShift,
    #[error("its datum needs a grid, which is not supported; state the shift to WGS 84 with +towgs84")]
    DatumGrid,
    #[error("+towgs84 contradicts +datum=WGS84")]
    TwoDatums,
    #[error("it is in degrees, where the map is in metres")]
    InDegrees,
    #[error("its unit is not the metre, which is the map's; state +units=m")]
    NotInMetres,
    #[error("the place lies outside it")]
    Outside,
    #[error("{0}")]
    Invalid(String),
}

/// Why the coordinate system that a file names cannot be used. Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum SystemError {
    #[error("its coordinate system has no EPSG code")]
    NoCode,
    #[error("its system EPSG:{0} cannot be used ({1}); reproject it")]
    Unusable(u16, ProjectionError),
    #[error("its unit \"{0}\" is not a known length; convert it to metres")]
    UnknownUnit(String),
}
