#![no_main]

// The content tells the three encodings apart, and the name lets what it does not tell be read as binary.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    roadlens_fuzz::exercise(roadlens_fuzz::one_file("base_map.bin", bytes));
});
