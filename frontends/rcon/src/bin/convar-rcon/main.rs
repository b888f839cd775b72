//! Runs commands in a game over RCON: one from the command line, a script from a pipe, or a prompt.

mod arguments;
mod masking;
mod prompt;

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use arguments::{Arguments, USAGE};
use convar_rcon::Client;

const COMMAND_FAILED: u8 = 1;
const NOT_RUN: u8 = 2;

fn main() -> ExitCode {
    match run() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => COMMAND_FAILED.into(),
        Err(error) => {
            // With no stderr there is nowhere left to complain.
            let _ = writeln!(io::stderr(), "convar-rcon: {error}");
            NOT_RUN.into()
        }
    }
}

/// Says whether every command succeeded.
fn run() -> Result<bool, Box<dyn Error>> {
    let Some(Arguments { address, timeout, command }) = Arguments::parse()? else {
        write!(io::stdout(), "{USAGE}")?;
        return Ok(true);
    };
    let mut client = Client::connect(&address, &password()?, timeout)
        .map_err(|error| format!("{address}: {error}"))?;
    if let Some(command) = command {
        return Ok(execute(&mut client, &command)?);
    }
    if io::stdin().is_terminal() {
        prompt::run(client, &address)?;
        return Ok(true);
    }
    let mut succeeded = true;
    for line in io::stdin().lines() {
        succeeded &= execute(&mut client, &line?)?;
    }
    Ok(succeeded)
}

/// There is no option for it, since every user of a machine can read a command line.
fn password() -> io::Result<String> {
    std::env::var("RCON_PASSWORD").or_else(|_| match io::stdin().is_terminal() {
        true => rpassword::prompt_password("password: "),
        false => Err(io::Error::other("set RCON_PASSWORD to the server's password")),
    })
}

/// Runs a line, prints its reply, and says whether it succeeded.
fn execute(client: &mut Client, line: &str) -> io::Result<bool> {
    let reply = client.run(line)?;
    match (reply.text.as_str(), reply.failed) {
        ("", _) => {}
        (text, false) => writeln!(io::stdout(), "{text}")?,
        (text, true) => writeln!(io::stderr(), "{text}")?,
    }
    Ok(!reply.failed)
}
