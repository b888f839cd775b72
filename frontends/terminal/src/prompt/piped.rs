//! Reads lines from a pipe or a file.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::SyncSender;
use std::thread;

use super::Request;

/// Well past the console's own limit, so that a line which is cut here is still refused there.
const MAX_LINE_BYTES: u64 = 2 << 20;

/// The thread is never joined, since nothing can interrupt its read.
pub(super) fn start(requests: SyncSender<Request>) -> io::Result<()> {
    let read_all = move || {
        let mut input = io::stdin().lock();
        loop {
            let request = read_line(&mut input).unwrap_or_else(Request::Failed);
            let is_last = matches!(request, Request::Closed | Request::Failed(_));
            if requests.send(request).is_err() || is_last {
                return;
            }
        }
    };
    thread::Builder::new().name("convar-input".into()).spawn(read_all).map(drop)
}

fn read_line(input: &mut impl BufRead) -> io::Result<Request> {
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length == 0 {
        return Ok(Request::Closed);
    }
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Request::Line(String::from_utf8_lossy(&bytes).into_owned()));
    }
    let line = str::from_utf8(&bytes).map(|line| line.trim_end_matches(['\n', '\r']));
    Ok(line.map_or(Request::NotText, |line| Request::Line(line.into())))
}
