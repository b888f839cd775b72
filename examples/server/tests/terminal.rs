//! The program as a person runs it, in a pseudo-terminal.

#![cfg(unix)]

#[path = "../../../frontends/terminal/tests/pty/mod.rs"]
mod pty;

use pty::Pty;

#[test]
fn changes_are_saved_on_quit_and_on_ctrl_c() {
    for leave in ["quit\r", "\x03"] {
        let folder = tempfile::tempdir().unwrap();
        let mut pty = Pty::start(env!("CARGO_BIN_EXE_server"), &[], folder.path());
        pty.wait_for_line(">");
        pty.send("gravity = 1 + 2\r");
        pty.wait_for("gravity = 3");
        pty.wait_for_line(">");
        let file = folder.path().join("config.cfg");
        assert!(!file.exists());

        pty.send(leave);
        assert!(pty.finish());
        assert_eq!(std::fs::read_to_string(file).unwrap(), "seta gravity \"3\"\n");
    }
}
