fn main() {
    // `include_dir!` cannot tell Cargo what it read.
    println!("cargo::rerun-if-changed=locales");
}
