//! The prompt, through the `shell` example of the `convar` crate.

#![cfg(all(unix, feature = "prompt"))]

mod pty;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use pty::Pty;

static SHELL: LazyLock<PathBuf> = LazyLock::new(build_shell_example);

/// Builds the `shell` example if it is out of date, and returns the path that Cargo reports for it.
fn build_shell_example() -> PathBuf {
    // `--workspace` resolves the same features as `cargo test --workspace`, so its build is reused.
    let output = Command::new(env!("CARGO"))
        .args(["build", "--workspace", "--example", "shell"])
        .arg("--message-format=json-render-diagnostics")
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .output()
        .unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "`cargo build --example shell` failed:\n{stderr}");
    serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .map(Result::unwrap)
        .filter(|message| message["target"]["name"] == "shell")
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .expect("Cargo reported no executable for the target `shell`")
}

/// Whether it succeeded, and its standard output and standard error.
fn piped(input: &[u8]) -> (bool, String, String) {
    let home = tempfile::tempdir().unwrap();
    let mut shell = Command::new(&*SHELL);
    shell.env("HOME", home.path()).env("XDG_CONFIG_HOME", home.path()).current_dir(&home);
    shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut shell = shell.spawn().unwrap();
    shell.stdin.take().unwrap().write_all(input).unwrap();
    let output = shell.wait_with_output().unwrap();
    assert_eq!(home.path().read_dir().unwrap().count(), 0, "a script has left files behind");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.success(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_script_gets_its_replies_and_the_last_values_of_its_watches() {
    let outcome = piped(b"gravity *= 2\r\n\nfreeze player.hp 77; watch player.hp\nget gravity");
    assert_eq!(outcome, (true, "gravity = 19.62\n19.62\nplayer.hp = 77\n".into(), "".into()));
}

#[test]
fn a_failed_line_fails_the_script_but_does_not_stop_it() {
    let too_long = [&b"echo "[..], &vec![b'x'; 3 << 20]].concat();
    for (line, reason) in
        [(&b"gravty 3"[..], "gravity?"), (b"echo \xff", "UTF-8"), (&too_long, "MiB")]
    {
        let (succeeded, output, errors) = piped(&[line, b"\necho next\n"].concat());
        assert_eq!((succeeded, &*output), (false, "next\n"));
        assert!(errors.contains(reason), "{errors}");
    }
}

#[test]
fn a_long_reply_is_printed_whole_and_a_control_character_is_not() {
    let long = "x".repeat(10_000);
    let (_, output, _) = piped(format!("echo {long}\necho $'\\u{{1b}}[2J'\n").as_bytes());
    assert_eq!(output, format!("{long}\n\\u{{1b}}[2J\n"));
}

#[test]
fn a_person_gets_completion_live_watches_and_a_history_without_secrets() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::start(&*SHELL, &[], home.path());
    pty.wait_for("watch player.hp");
    pty.wait_for_line(">");
    pty.send("watch player.h\t");
    pty.wait_for_line("> watch player.hp");
    pty.send("\r");
    pty.wait_for("player.hp = ");
    pty.send("player.hp 500; bots[*].speed = 90\r");
    pty.wait_for("player.hp = 4");

    pty.send("password hunter2\r");
    pty.wait_for("> password ********");
    pty.wait_for_line(">");
    pty.send("\x1b[A");
    pty.wait_for_line("> password");
    assert!(!pty.shows("hunter2"));

    pty.send("\x15gravity 3\r");
    pty.wait_for("> gravity 3\n");
    pty.wait_for_line(">");
    pty.send("\x04");
    assert!(pty.finish());

    let mut pty = Pty::start(&*SHELL, &[], home.path());
    pty.wait_for_line(">");
    pty.send("\x1b[A");
    pty.wait_for_line("> gravity 3");
    pty.send("\x15print gravity * 111; quit\r");
    assert!(pty.finish() && pty.shows("333"));
}

#[test]
fn a_secret_is_wiped_off_the_screen_however_its_line_wraps() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::start(&*SHELL, &[], home.path());
    let secrets = [68, 69, 70, 149].map(|length| "Z".repeat(length));
    for (count, secret) in (1..).zip(secrets.into_iter().chain(["Z".repeat(68) + "日ZZ"])) {
        pty.wait_for_line(">");
        pty.send(&format!("password {secret}\r"));
        pty.wait_until(|pty| pty.screen().contents().matches("> password ****").count() == count);
        assert!(!pty.shows("Z"), "{}", pty.screen().contents());
    }
    assert!(pty.shows("Ctrl+D leaves.\n\n> password"), "{}", pty.screen().contents());
}

#[test]
fn secret_is_masked_while_it_is_typed_edited_and_searched_for() {
    let home = tempfile::tempdir().unwrap();
    let mut pty = Pty::start(&*SHELL, &[], home.path());
    pty.wait_for_line(">");
    pty.send("password ZéZ");
    pty.wait_for_line("> password ****");
    pty.send("\x1b[D\x1b[DZ");
    pty.wait_for_line("> password *****");
    assert_eq!(usize::from(pty.screen().cursor_position().1), "> password **".len());

    // Tab would complete `grav`, and so add three characters.
    pty.send("\x05;grav\t!\x01 ");
    pty.wait_for_line(">  password ***********");

    pty.send("\x05\x15\x12password ZZZ");
    pty.wait_for("password ***)");
    assert!(!pty.shows("Z"), "{}", pty.screen().contents());
}
