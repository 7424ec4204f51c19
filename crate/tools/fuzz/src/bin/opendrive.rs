#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    roadlens_fuzz::exercise(roadlens_fuzz::one_file("map.xodr", bytes));
});
