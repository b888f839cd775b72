//! The `convar-rcon` program.

mod common;

use std::io::Write;
use std::net::{SocketAddr, TcpListener};
use std::process::{Command, Stdio};
use std::thread;

use common::{Game, PASSWORD, Raw, numbered_lines, packet};
use convar_rcon::Packet;

/// The exit status, the output and the errors.
fn run(address: SocketAddr, password: &str, words: &[&str], input: &str) -> (i32, String, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_convar-rcon"))
        .args(["--timeout", "60", &address.to_string()])
        .args(words)
        .env("RCON_PASSWORD", password)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn the_exit_status_tells_success_from_failure_from_no_login() {
    Game::new().serve(|address| {
        let long = run(address, PASSWORD, &["lines", "2000"], "");
        assert_eq!(long, (0, numbered_lines(2000) + "\n", String::new()));
        let (status, output, errors) = run(address, PASSWORD, &["gravity", "-5"], "");
        assert_eq!((status, output.as_str()), (1, ""));
        assert!(errors.contains("-5"), "{errors}");
        let (status, _, errors) = run(address, "guess", &["echo"], "");
        assert_eq!(status, 2);
        assert!(errors.contains("the password is wrong"), "{errors}");
    });
}

#[test]
fn a_piped_script_runs_to_its_end_and_fails_if_a_line_did() {
    let script = "gravity 5\nno_such_command\nget gravity\n";
    let (status, output, _) = Game::new().serve(|address| run(address, PASSWORD, &[], script));
    assert_eq!((status, output.as_str()), (1, "5\n"));
}

#[test]
fn a_source_server_is_understood_and_its_control_characters_are_escaped() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let mut server = Raw::over(listener.accept().unwrap().0);
        let (id, ..) = server.receive();
        server.send(&[packet(id, 0, ""), packet(id, Packet::AUTH_RESPONSE, "")].concat());
        for _ in 0..2 {
            let ((id, ..), (end, ..)) = (server.receive(), server.receive());
            let reply = packet(id, Packet::RESPONSE, b"\x1b[2J\r\n\xc2\x9b\xff");
            server.send(&[reply, packet(end, 0, ""), packet(end, 0, "\0\x01\0\0")].concat());
        }
    });
    let (status, output, _) = run(address, PASSWORD, &[], "status\nstatus\n");
    assert_eq!((status, output), (0, "\\u{1b}[2J\\r\n\\u{9b}\u{fffd}\n".repeat(2)));
}

/// Runs the prompt in a pseudo-terminal. Each step waits for an output and then sends its keys.
/// Returns the output up to the last step.
#[cfg(unix)]
fn run_prompt(game: &mut Game, steps: &[(&'static str, &'static str)]) -> String {
    use std::io::Read;

    let terminal = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new(env!("CARGO_BIN_EXE_convar-rcon"));
    command.arg(game.server.address().to_string());
    command.env("TERM", "xterm");
    command.env_remove("RCON_PASSWORD");
    let mut child = terminal.slave.spawn_command(command).unwrap();
    let mut screen = terminal.master.try_clone_reader().unwrap();
    let mut keyboard = terminal.master.take_writer().unwrap();
    let steps = [&[("password: ", PASSWORD), ("", "\n")], steps, &[("> ", "\x04")]].concat();
    // Not scoped, so that a prompt which never comes fails the test at the deadline.
    let user = thread::spawn(move || {
        let (mut output, mut byte) = (Vec::new(), [0]);
        for (expected, keys) in steps {
            let start = output.len();
            while !output[start..].ends_with(expected.as_bytes()) {
                screen.read_exact(&mut byte).unwrap();
                output.extend(byte);
            }
            keyboard.write_all(keys.as_bytes()).unwrap();
        }
        assert!(child.wait().unwrap().success());
        String::from_utf8(output).unwrap()
    });
    game.tick_until(|_| user.is_finished());
    user.join().unwrap()
}

#[test]
#[cfg(unix)]
fn the_prompt_asks_for_the_password_and_completes_from_the_game() {
    let mut game = Game::new();
    run_prompt(&mut game, &[("> ", "gravi\t += 42\r"), ("gravity = 42\r\n", "")]);
    assert_eq!(game.world.gravity, 42);
}

#[test]
#[cfg(unix)]
fn prompt_masks_a_secret_in_the_line_the_history_and_the_search() {
    let mut game = Game::new();
    let steps = [
        ("> ", "join_password Z日-Z"),
        ("join_password *****", "\r"),
        ("\r\n", ""),
        // Recalls the line, which has lost its secret, and then searches the history.
        ("> ", "\x1b[Aab"),
        ("join_password **", "\x15\x12join_password ZZZ"),
        ("join_password ******", "\x07echo done\r"),
        ("\ndone\r\n", ""),
    ];
    let output = run_prompt(&mut game, &steps);
    assert!(!output.contains(['Z', '日']), "{output:?}");
    assert_eq!(common::JOIN_PASSWORD.get(), "Z日-Z");
}
