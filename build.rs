//! A release's page is cut into modules that load on demand; `./dev serve` spares itself the wait.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(split)");
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo::rustc-cfg=split");
        // `scripts/split.js` needs the page's relocations to move its functions to other files.
        println!("cargo::rustc-link-arg-bin=page=--emit-relocs");
    }
}
