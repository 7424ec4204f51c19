pub mod close_up;
pub mod colours;
pub mod gpu;
pub mod map;
pub mod picture;
pub mod plan_view;
pub mod tiles;
