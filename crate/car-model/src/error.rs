/// Each message completes "the model cannot be used:".
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("it is not a binary glTF file")]
    NotGlb,
    #[error("it is cut short, or its header is damaged")]
    CutShort,
    #[error(transparent)]
    Invalid(#[from] gltf::Error),
    #[error("it needs the extension {0}; export it without compression")]
    Extension(String),
    #[error("a mesh names data that the file does not have")]
    MissingData,
    #[error("a mesh's data is damaged, too large, or in another file")]
    DamagedData,
    #[error("it is over {0} MiB")]
    TooLarge(usize),
    #[error("it has over {0} triangles")]
    TooManyTriangles(usize),
    #[error("its nodes are not a tree of up to {0}")]
    NotATree(usize),
    #[error("it has no scene")]
    NoScene,
    #[error("it has no triangles")]
    NoTriangles,
    #[error("at a scale of {0} it is not between 1 cm and 1 km long")]
    Scale(f32),
}
