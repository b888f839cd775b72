#[path = "src/declarations.rs"]
mod declarations;

fn main() -> std::io::Result<()> {
    let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    println!("cargo::rerun-if-changed=src/declarations.rs");
    std::fs::write(out.join("variables.rs"), declarations::sources(1_000).join("\n"))
}
