//! Rows on build time, binary size and debug builds. Each compiles a small crate of its own.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use convar_benches::declarations;
use tempfile::TempDir;

use crate::table::{Row, Table};

const VARIABLE_COUNT: usize = 400;

/// A registry's crates are not compiled incrementally, so neither is convar here.
const MANIFEST: &str = "[package]\nname = 'game'\nedition = '2024'\n[[bin]]\nname = 'game'\npath = 'main.rs'\n\
    [profile.release]\nstrip = true\nlto = true\ncodegen-units = 1\n\
    [profile.dev.package.'*']\nincremental = false\n\
    [lints.cargo]\nunused_dependencies = 'allow'\n[dependencies]\n";

/// Prints the time of a read of each type, and that of an atomic load.
const DEBUG_READS: &str = r#"
    use std::sync::atomic::{AtomicU32, Ordering};
    convar::console_field! { static FLOAT: f32 = 1.0; static INTEGER: i32 = 1; static SWITCH: bool = true; }
    static ATOMIC: AtomicU32 = AtomicU32::new(1);
    macro_rules! time { ($read:expr) => {
        (0..200).map(|_| {
            let (start, mut count) = (std::time::Instant::now(), 0);
            while count < 1_000 { $read; $read; $read; $read; $read; $read; $read; $read; count += 1; }
            start.elapsed().as_secs_f64() / 8_000.0
        }).fold(f64::MAX, f64::min)
    } }
    for ours in [time!(FLOAT.get()), time!(INTEGER.get()), time!(SWITCH.get())] {
        println!("{ours} {}", time!(ATOMIC.load(Ordering::Relaxed)));
    }"#;

struct Project(TempDir);

impl Project {
    fn new(dependency: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        std::fs::write(project.0.path().join("Cargo.toml"), format!("{MANIFEST}{dependency}\n"))
            .unwrap();
        project.write_source("", "");
        project.time_cargo(&["fetch"]);
        project
    }

    fn write_source(&self, items: &str, main: &str) {
        let text = format!("#![allow(unused)]\n{items}\nfn main() {{ {main} }}");
        std::fs::write(self.0.path().join("main.rs"), text).unwrap();
    }

    fn time_cargo(&self, arguments: &[&str]) -> f64 {
        let (start, mut command) = (Instant::now(), Command::new(env!("CARGO")));
        command.args(arguments).arg("--quiet").current_dir(&self.0).env_remove("CARGO_TARGET_DIR");
        assert!(command.status().unwrap().success());
        start.elapsed().as_secs_f64()
    }

    fn get_binary(&self, profile: &str) -> PathBuf {
        let path = self.0.path().join("target").join(profile).join("game");
        path.with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// The fastest of five debug builds, each after `edit` has changed the source.
    fn time_rebuild(&self, edit: impl Fn(usize) -> (String, String)) -> f64 {
        let rebuild = |number| {
            let (items, main) = edit(number);
            self.write_source(&items, &main);
            self.time_cargo(&["build"])
        };
        (2..8).map(rebuild).skip(1).fold(f64::MAX, f64::min)
    }

    fn measure_release_kibibytes(&self, items: &str, main: &str) -> u64 {
        self.write_source(items, main);
        self.time_cargo(&["build", "--release"]);
        std::fs::metadata(self.get_binary("release")).unwrap().len() >> 10
    }
}

pub fn compare_builds(table: &mut Table) {
    let [our_items, their_items, _] = declarations::sources(VARIABLE_COUNT);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let full = Project::new(&format!("convar = {{ path = '{path}' }}"));
    let declare_only =
        Project::new(&format!("convar = {{ path = '{path}', default-features = false }}"));
    let (cvars, reflect) = (Project::new("cvars = '0.4.2'"), Project::new("bevy_reflect = '0.20'"));

    let [full_time, declare_only_time, reflect_time] =
        [&full, &declare_only, &reflect].map(|project| project.time_cargo(&["build"]));
    table.print(Row("cold debug build", "`bevy_reflect`", 1.5), &[[full_time, reflect_time]]);
    table.print(
        Row("cold debug build, declare-only", "`bevy_reflect`", 2.0),
        &[[declare_only_time, reflect_time]],
    );

    let argument = "let argument = &std::env::args().last().unwrap();";
    let use_console = format!(
        "{argument} let mut console = convar::Console::new(); \
         print!(\"{{}}\", console.load(&mut (), convar::Config::in_folder(argument))); \
         console.run(&mut (), argument); console.tick(&mut ()); console.save();"
    );
    let use_cvars = format!("{argument} Cvars::default().set_str(argument, \"1\");");
    let sides = [(&full, &our_items, &use_console), (&cvars, &their_items, &use_cvars)];
    let edit_function = sides.map(|(project, items, main)| {
        project.time_rebuild(|number| (items.clone(), format!("{main} println!(\"{number}\");")))
    });
    let edit_default = sides.map(|(project, items, main)| {
        project.time_rebuild(|number| {
            (items.replacen("= 1.0", &format!("= {number}.0"), 1), main.clone())
        })
    });
    table.print(
        Row("rebuild after an edit, 400 variables, debug", "`cvars`", 0.8),
        &[edit_function, edit_default],
    );

    declare_only.write_source("", DEBUG_READS);
    declare_only.time_cargo(&["build"]);
    let output = Command::new(declare_only.get_binary("debug")).output().unwrap().stdout;
    let output = String::from_utf8(output).unwrap();
    let times: Vec<f64> = output.split_whitespace().map(|time| time.parse().unwrap()).collect();
    table.print(Row("read a number in a debug build", "an atomic load", 0.7), times.as_chunks().0);

    let baseline =
        cvars.measure_release_kibibytes("", &format!("{argument} println!(\"{{argument}}\");"));
    let use_by_name = format!(
        "{argument} convar::set(argument, argument); println!(\"{{:?}}\", convar::get(argument));"
    );
    println!("\n| added to a stripped LTO release, 400 variables | size | goal |\n|---|--:|--:|");
    for (name, project, items, main, goal) in [
        (
            "declare-only, with get and set by name",
            &declare_only,
            &our_items,
            &use_by_name,
            "200 KiB",
        ),
        ("with the console and config files", &full, &our_items, &use_console, "1,000 KiB"),
        ("`cvars`, with set by name", &cvars, &their_items, &use_cvars, ""),
    ] {
        println!(
            "| {name} | {} KiB | {goal} |",
            project.measure_release_kibibytes(items, main) - baseline
        );
    }
}
