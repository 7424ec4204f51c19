mod dialect;
mod encodings;
mod faults;
mod meaning;
