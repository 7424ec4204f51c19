#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Adapter(#[from] wgpu::RequestAdapterError),
    #[error(transparent)]
    Device(#[from] wgpu::RequestDeviceError),
    #[error("the canvas has no 8-bit colour format")]
    Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UploadError {
    #[error("the data is too large for this graphics device")]
    TooLarge,
    #[error("the image is empty, or its pixels do not match its size")]
    ImageSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    #[error("each side of a picture must have from 1 to {max_side} pixels")]
    Size { max_side: u32 },
    #[error("the canvas is not available")]
    CanvasUnavailable,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadBackError {
    #[error("nothing has been drawn")]
    NothingDrawn,
    #[error("the picture is too large to read back from this graphics device")]
    TooLarge,
    #[error("the graphics device did not return the picture")]
    NotReturned,
    #[error(transparent)]
    Poll(#[from] wgpu::PollError),
}
