#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| merels::cli::fuzz_batch(input));
