//! Clients that other people wrote: PyPI's `rcon` and npm's `rcon-client`.

mod common;

use std::process::Command;

use common::{Game, PASSWORD, numbered_lines};

/// Runs a one-line program, which gets the port and the password as its arguments. Returns its
/// output, or its errors if it failed.
fn run([interpreter, flag]: [&str; 2], program: &str, password: &str) -> Result<String, String> {
    let output = Game::new().serve(|address| {
        let arguments = [flag, program, &address.port().to_string(), password];
        Command::new(interpreter).args(arguments).env("PYTHONUTF8", "1").output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn python(expression: &str, password: &str) -> Result<String, String> {
    let program = format!(
        "import asyncio, sys; from rcon.source import Client, rcon; \
         to = dict(host='127.0.0.1', port=int(sys.argv[1]), passwd=sys.argv[2], timeout=30); \
         print(*{expression}, sep='|', end='')"
    );
    run(["python3", "-c"], &program, password)
}

fn node(commands: &str, password: &str) -> Result<String, String> {
    let program = format!(
        "const [, port, password] = process.argv; \
         require('rcon-client').Rcon.connect({{ host: '127.0.0.1', port, password, timeout: 30000, maxPending: 8 }}) \
         .then(c => Promise.all({commands}.map(line => c.send(line))).finally(() => c.end())) \
         .then(replies => process.stdout.write(replies.join('|')))"
    );
    run(["node", "-e"], &program, password)
}

/// A list in both languages.
const COMMANDS: &str = "['gravity 7', 'get gravity', '', 'echo é', 'env']";
const REPLIES: &str = "|7||é|env: is not open to a remote console";

#[test]
#[ignore = "needs PyPI's rcon; .ci/rcon-clients runs it"]
fn pythons_blocking_client_runs_commands() {
    let replies = format!("map(Client(**to).__enter__().run, {COMMANDS})");
    assert_eq!(python(&replies, PASSWORD).as_deref(), Ok(REPLIES));
    assert!(python(&replies, "guess").unwrap_err().contains("WrongPassword"));
}

#[test]
#[ignore = "needs PyPI's rcon; .ci/rcon-clients runs it"]
fn pythons_async_client_runs_commands() {
    let replies = format!("[asyncio.run(rcon(line, **to)) for line in {COMMANDS}]");
    assert_eq!(python(&replies, PASSWORD).as_deref(), Ok(REPLIES));
    assert!(python(&replies, "guess").unwrap_err().contains("WrongPassword"));
}

#[test]
#[ignore = "needs PyPI's rcon; .ci/rcon-clients runs it"]
fn pythons_client_joins_a_long_reply() {
    let reply = "[Client(**to, frag_threshold=2048).__enter__().run('lines 2000')]";
    assert_eq!(python(reply, PASSWORD), Ok(numbered_lines(2000)));
}

#[test]
#[ignore = "needs npm's rcon-client; .ci/rcon-clients runs it"]
fn nodes_client_runs_commands() {
    assert_eq!(node(COMMANDS, PASSWORD).as_deref(), Ok(REPLIES));
    assert!(node(COMMANDS, "guess").unwrap_err().contains("Authentication failed"));
}

#[test]
#[ignore = "needs npm's rcon-client; .ci/rcon-clients runs it"]
fn nodes_client_takes_the_first_packet_of_a_long_reply_and_goes_on() {
    let replies = node("['lines 2000', 'echo next']", PASSWORD).unwrap();
    let (first, next) = replies.split_once('|').unwrap();
    assert!(first.len() > 2048 && numbered_lines(2000).starts_with(first));
    assert_eq!(next, "next");
}
