#![no_main]

#[path = "../../../tests/suite/trust/readers/mod.rs"]
#[allow(dead_code)] // Each target uses one of the readers.
mod readers;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    readers::record(input);
});
