//! Builds a game with cargo, lets it bake, builds it again and reads the values back.

use std::path::Path;
use std::process::Command;

use proptest::strategy::{Strategy, ValueTree};

use crate::fixture::{EVERY_TYPE, read_original, write_file};
use crate::properties::{create_runner, generate_values};

const MAIN: &str = r#"
use outside as _;
mod every_type;

fn main() {
    let mut console = convar::Console::new();
    let script = std::env::args().nth(1).unwrap();
    println!("{}", console.run(&mut (), &script).unwrap());
}
"#;

/// The profile and the lock file are this repository's, so its compiled dependencies are reused.
const WORKSPACE: &str = r#"
[workspace]
members = ["crates/game"]
resolver = "3"

[profile.dev]
debug = "line-tables-only"
"#;

const OUTSIDE: &str = "convar::console_field! { pub static FOREIGN: u8 = 1; }\n";

fn format_manifest(name: &str, dependencies: &str) -> String {
    let (path, features) =
        (env!("CARGO_MANIFEST_DIR"), r#"["glam", "jiff", "mint", "shell", "source", "uuid"]"#);
    format!(
        "[package]\nname = {name:?}\nedition = \"2024\"\n\n[dependencies]\n\
         convar = {{ path = {path:?}, default-features = false, features = {features} }}\n{dependencies}"
    )
}

fn run_program(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn baked_values_are_the_defaults_of_the_rebuilt_game() {
    let (directory, target) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    let dependencies = "outside = { path = \"../../../outside\" }\nbitflags = \"2\"\nglam = \"*\"\nmint = \"*\"\nuuid = \"1\"\n\
                        jiff = { version = \"1\", default-features = false }\n";
    for (name, text) in [
        ("workspace/Cargo.toml", WORKSPACE),
        ("workspace/Cargo.lock", &read_original("Cargo.lock")),
        ("workspace/crates/game/Cargo.toml", &format_manifest("baked-game", dependencies)),
        ("workspace/crates/game/src/main.rs", MAIN),
        (
            "workspace/crates/game/src/every_type.rs",
            &read_original(EVERY_TYPE).replace('\n', "\r\n"),
        ),
        ("outside/Cargo.toml", &format_manifest("outside", "")),
        ("outside/src/lib.rs", OUTSIDE),
    ] {
        write_file(&directory.path().join(name), text);
    }
    let build_game = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--offline", "--target-dir"]).arg(target);
        run_program(cargo.current_dir(directory.path().join("workspace")));
    };
    let run_game = |script: &str| {
        let mut game = Command::new(target.join("debug/baked-game"));
        run_program(
            game.arg(script).env_remove("CARGO_MANIFEST_DIR").current_dir(std::env::temp_dir()),
        )
    };

    build_game();
    let mut runner = create_runner(1);
    for _ in 0..3 {
        let values = generate_values().new_tree(&mut runner).unwrap().current();
        let format_line = |(name, text): &(&str, String)| match *name {
            "char" | "string" | "path" => format!("set t.{name} {}\n", convar::quote(text)),
            "color" | "color8" => format!("set t.{name} \"{text}\"\n"),
            _ => format!("set t.{name} {text}\n"),
        };
        let assignments: String = values.iter().map(format_line).collect();
        let expected = run_game(&format!("{assignments}get t"));
        assert_ne!(run_game("get t"), expected);
        let output = run_game(&format!("{assignments}bake"));
        assert!(
            output
                .lines()
                .all(|line| line.replace('\\', "/").starts_with("crates/game/src/every_type.rs:")),
            "{output}"
        );
        build_game();
        assert_eq!(run_game("get t"), expected);
    }

    let output = run_game("foreign 2; bake");
    assert!(output.contains("is outside the workspace") && output.contains("paste: 2"), "{output}");
    assert_eq!(
        std::fs::read_to_string(directory.path().join("outside/src/lib.rs")).unwrap(),
        OUTSIDE
    );
}
