//! The command line.

use std::time::Duration;

use lexopt::prelude::*;

pub const USAGE: &str = "\
usage: convar-rcon [--timeout SECONDS] HOST:PORT [COMMAND...]

Runs COMMAND in the game. Without one it runs the lines of its input, or shows a
prompt on a terminal. The password is taken from RCON_PASSWORD, or asked for.

  --timeout SECONDS  how long to wait for each reply (default 10)

Exit status: 0 on success, 1 if a command failed, 2 for any other error.
";

pub struct Arguments {
    pub address: String,
    pub timeout: Duration,
    pub command: Option<String>,
}

impl Arguments {
    /// `None` if help is asked for.
    pub fn parse() -> Result<Option<Self>, lexopt::Error> {
        let (mut parser, mut timeout) = (lexopt::Parser::from_env(), Duration::from_secs(10));
        while let Some(argument) = parser.next()? {
            match argument {
                Short('h') | Long("help") => return Ok(None),
                Long("timeout") => timeout = parser.value()?.parse_with(seconds)?,
                Value(address) => {
                    // All the rest is the command, so that `gravity -5` is no option.
                    let words = parser.raw_args()?.map(ValueExt::string);
                    let words = words.collect::<Result<Vec<_>, _>>()?;
                    let command = (!words.is_empty()).then(|| words.join(" "));
                    return Ok(Some(Self { address: address.string()?, timeout, command }));
                }
                _ => return Err(argument.unexpected()),
            }
        }
        Err("expected HOST:PORT; see --help".into())
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
