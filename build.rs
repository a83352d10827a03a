//! Makes Cargo notice new files in the folders that macros embed.

fn main() {
    println!("cargo::rerun-if-changed=locales");
    println!("cargo::rerun-if-changed=migrations");
}
