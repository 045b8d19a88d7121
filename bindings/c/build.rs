//! Writes the header, if that is asked for.

fn main() {
    println!("cargo::rerun-if-changed=src");
    #[cfg(feature = "header")]
    {
        let config = cbindgen::Config::from_file("cbindgen.toml").expect("the settings are sound");
        let builder = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs");
        builder.generate().expect("the source is sound").write_to_file("include/merels.h");
    }
}
