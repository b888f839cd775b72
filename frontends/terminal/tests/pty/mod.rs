//! A real program in a pseudo-terminal, and the screen that a user would see.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::num::NonZero;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

const PATIENCE: Duration = Duration::from_secs(60);
const WHERE_IS_THE_CURSOR: &[u8] = b"\x1b[6n";

fn cells(count: u16) -> NonZero<u16> {
    NonZero::new(count).unwrap()
}

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    received: Vec<u8>,
    modes_at_start: String,
}

impl Pty {
    /// Starts a program on 80 by 24 cells, in `home` and with its config folder under that.
    pub fn start(program: impl AsRef<OsStr>, arguments: &[&str], home: &Path) -> Self {
        let pty = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.cwd(home);
        command.env("TERM", "xterm-256color");
        command.env("RUST_BACKTRACE", "0");
        command.env_remove("NO_COLOR");
        ["HOME", "XDG_CONFIG_HOME"].into_iter().for_each(|name| command.env(name, home));

        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        Self {
            modes_at_start: format!("{:?}", pty.master.get_termios()),
            child: pty.slave.spawn_command(command).unwrap(),
            keys: pty.master.take_writer().unwrap(),
            master: pty.master,
            output,
            parser: vt100::Parser::new(cells(24), cells(80), 0),
            received: Vec::new(),
        }
    }

    pub fn send(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.parser.screen_mut().set_size(cells(rows), cells(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.screen().contents().contains(text)
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|pty| pty.shows(text));
    }

    /// Waits until a prompt takes keys, and shows `line`.
    #[track_caller]
    pub fn wait_for_line(&mut self, line: &str) {
        self.wait_until(|pty| {
            let row = pty.screen().rows(0, 80).nth(pty.screen().cursor_position().0.into());
            pty.screen().bracketed_paste() && row.is_some_and(|row| row.trim_end() == line)
        });
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_done(self) {
            assert!(Instant::now() < deadline, "gave up on:\n{}", self.screen().contents());
            if let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(20)) {
                self.receive(&bytes);
            }
        }
    }

    /// Waits for the program to end, checks that it has restored the terminal, and says whether it
    /// succeeded.
    #[track_caller]
    pub fn finish(&mut self) -> bool {
        self.wait_until(|pty| pty.child.try_wait().unwrap().is_some());
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_at_start);
        self.child.wait().unwrap().success()
    }

    fn receive(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.parser.process(&[byte]);
            self.received.push(byte);
            if self.received.ends_with(WHERE_IS_THE_CURSOR) {
                let (row, column) = self.screen().cursor_position();
                self.send(&format!("\x1b[{};{}R", row + 1, column + 1));
            }
        }
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
