//! Large and deeply nested files either load and save, or are refused by a stated limit.
#![cfg(all(feature = "json", feature = "toml"))]

mod common;

use std::thread;

use common::*;
use convar_config::{Config, Format, MemoryStorage};

/// Loads and saves `text`, and checks that only a limit refuses it, and only if `is_within_limits`
/// is false. A file that is refused must be backed up by the save.
#[track_caller]
fn check_document(file_name: &str, text: &str, is_within_limits: bool) {
    let storage = MemoryStorage::new();
    storage.insert(file_name, text);
    let config = Config::default().user(file_name).storage(storage.clone());
    let items = config.player_file().unwrap().format().settings(text, &|_| false);
    let error = items.into_iter().find_map(|item| item.setting.err());
    assert_eq!(error.is_none(), is_within_limits, "{error:?}");
    assert!(error.is_none_or(|error| error.message().contains("past the limit")));
    save(&config, &[set("added", "1"), set("v", "1")]).unwrap();
    assert_eq!(storage.get(format!("{file_name}.bak")).is_none(), is_within_limits);
}

fn nest(opening: &str, closing: &str, depth: usize) -> String {
    format!("{}1{}", opening.repeat(depth), closing.repeat(depth))
}

#[test]
fn nesting_fits_a_small_stack() {
    let check_all = || {
        for (depth, is_valid) in [(15, true), (17, false), (100_000, false)] {
            check_document("a.toml", &format!("v = {}", nest("[", "]", depth)), is_valid);
            check_document("a.toml", &format!("v = {}", nest("{a=", "}", depth)), is_valid);
            check_document("a.toml", &format!("a = {}", nest("{a=", "}", depth)), is_valid);
            check_document("a.toml", &format!("{}a = 1", "v.".repeat(depth)), is_valid);
            check_document("a.toml", &format!("[{}a]\nb = 1", "a.".repeat(depth)), is_valid);
        }
        for (depth, is_valid) in [(63, true), (65, false), (100_000, false)] {
            check_document("a.json", &format!("{{\"v\": {}}}", nest("[", "]", depth)), is_valid);
            check_document("a.json", &nest("{\"a\":", "}", depth), is_valid);
            assert_eq!(parse_json(&nest("[", "]", depth)).is_ok(), is_valid);
        }
        let headers: String =
            (0..15).map(|depth| format!("[[v{}]]\n", ".a".repeat(depth))).collect();
        check_document("a.toml", &headers, true);
        let dotted_key = format!("{{{}a=", "a.".repeat(10));
        check_document("a.toml", &format!("a = {}", nest(&dotted_key, "}", 10)), false);
    };
    thread::Builder::new().stack_size(256 << 10).spawn(check_all).unwrap().join().unwrap();
}

#[test]
fn siblings_do_not_count_as_nesting() {
    let items = "{ a.b = 1.5, c = [[1.5], [2.5]] },\n".repeat(100);
    let tables: String = (0..100).map(|index| format!("[t{index}.u]\nx.y = 1.5\n")).collect();
    check_document("a.toml", &format!("v = [\n{items}]\n{tables}"), true);
}

fn repeat_in_array(item: &str, count: usize) -> String {
    format!("[{}1]", format!("{item},").repeat(count))
}

fn check_entry_limit(format: Format, entry: &str) {
    let items = format.settings(&entry.repeat(8_000_000), &|_| false);
    assert!(items[0].setting.as_ref().unwrap_err().message().contains("250000 entries"));
}

/// The documents that are accepted are those that need the most memory within the limits.
const LARGE_CASES: [fn(); 11] = [
    || check_document("a.toml", &format!("v = {}", repeat_in_array("1", 499_000)), true),
    || check_document("a.toml", &format!("v = {}", repeat_in_array("1", 8_000_000)), false),
    || check_document("a.toml", &"\n".repeat(16_000_000), false),
    || {
        let lines = (0..9_300).map(|index| format!("k{index}{} = 1\n", ".a".repeat(15)));
        check_document("a.toml", &lines.collect::<String>(), true);
    },
    || check_document("a.json", &format!("{{\"v\": {}}}", repeat_in_array("1", 8_000_000)), false),
    || assert!(parse_json(&repeat_in_array("1", 1_999_000)).is_ok()),
    || assert!(parse_json(&repeat_in_array(&nest("[", "]", 60), 16_600)).is_ok()),
    || assert!(parse_json(&repeat_in_array(&nest("{\"a\":", "}", 60), 8_300)).is_ok()),
    || {
        assert!(
            parse_json(&repeat_in_array("1", 8_000_000)).unwrap_err().message().contains("tokens")
        )
    },
    || check_entry_limit(Format::Ini, "a\n"),
    || check_entry_limit(Format::Torque, "a;"),
];

#[test]
#[cfg(target_os = "linux")]
#[ignore = "takes half a minute in a debug build"]
fn large_files_fit_in_512_mib() {
    for index in 0..LARGE_CASES.len() {
        let mut command = std::process::Command::new("sh");
        command.args(["-c", "ulimit -v 524288 && exec \"$0\" --ignored --exact run_large_case"]);
        command.arg(std::env::current_exe().unwrap()).env("CASE_INDEX", index.to_string());
        let output = command.output().unwrap();
        let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(report.contains("1 passed"), "case {index}: {report}");
    }
}

#[test]
#[ignore = "large_files_fit_in_512_mib runs it in a child process"]
fn run_large_case() {
    LARGE_CASES[std::env::var("CASE_INDEX").map_or(0, |index| index.parse().unwrap())]();
}
