#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| cairn::fuzzing::quantity(input));
