fn main() {
    // `scripts/split.js` needs the page's relocations to move its functions to other files.
    println!("cargo::rustc-link-arg-bin=page=--emit-relocs");
    println!("cargo::rerun-if-changed=build.rs");
}
