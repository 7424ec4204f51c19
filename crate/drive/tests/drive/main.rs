mod buffered_drive;
mod driving;
mod traffic;
