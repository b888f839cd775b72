//! Turns the built module into a folder to serve: `site MODULE FOLDER`. The `wasm-bindgen` program
//! would do the same, but has to be installed in exactly the version that the lock file names.

use std::error::Error;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: site MODULE FOLDER".into()) };
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(module).web(true)?.omit_default_module_path(false).generate(folder)?;
    Ok(std::fs::write(folder.join("index.html"), include_str!("../../index.html"))?)
}
