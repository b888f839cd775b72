//! The program as an operator runs it: with no input, and reached over loopback.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use convar_rcon::Client;
use tempfile::TempDir;

const PASSWORD: &str = "correct horse";
const DEADLINE: Duration = Duration::from_secs(60);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Running {
    process: Process,
    rcon: Client,
    folder: TempDir,
}

impl Running {
    fn start(words: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let child = Command::new(env!("CARGO_BIN_EXE_server"))
            .args(["+set", "rcon_port", "0"])
            .args(words)
            .env("GAME_RCON_PASSWORD", PASSWORD)
            .current_dir(&folder)
            .stdin(Stdio::null())
            .stdout(File::create(folder.path().join("output")).unwrap())
            .stderr(File::create(folder.path().join("errors")).unwrap())
            .spawn();
        let process = Process(child.unwrap());
        let address = printed_after(folder.path(), "RCON listens on ");
        Self { process, rcon: Client::connect(address, PASSWORD, DEADLINE).unwrap(), folder }
    }

    fn run(&mut self, line: &str) -> String {
        let reply = self.rcon.run(line).unwrap();
        assert!(!reply.failed, "{}", reply.text);
        reply.text
    }

    fn await_reply(&mut self, line: &str, expected: &str) {
        eventually(|| (self.run(line) == expected).then_some(()));
    }
}

fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < DEADLINE, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

fn printed_after(folder: &Path, prefix: &str) -> String {
    eventually(|| {
        let output = fs::read_to_string(folder.join("output")).ok()?;
        Some(output.split_once(prefix)?.1.split_once('\n')?.0.to_owned())
    })
}

#[test]
fn it_ticks_without_input_until_it_is_told_to_quit() {
    let mut server = Running::start(&[]);
    server.await_reply("frame > 10 && balls[0].height < 10", "true");
    server.run("quit");
    assert!(eventually(|| server.process.0.try_wait().unwrap()).success());
}

#[test]
fn a_service_saves_nothing_on_exit() {
    let mut server = Running::start(&[]);
    server.run("gravity 3; quit");
    assert!(eventually(|| server.process.0.try_wait().unwrap()).success());
    assert!(!server.folder.path().join("config.cfg").exists());
}

#[test]
fn the_prompt_records_a_remote_line_on_standard_error_and_masks_its_secret() {
    let mut server = Running::start(&[]);
    server.run("echo hello");
    assert!(server.rcon.run("rcon_password hunter2").unwrap().failed);
    server.run("quit");
    eventually(|| server.process.0.try_wait().unwrap());
    let read = |name| fs::read_to_string(server.folder.path().join(name)).unwrap();
    let (output, errors) = (read("output"), read("errors"));
    assert!(
        errors.contains("] echo hello\n") && errors.contains("] rcon_password ****"),
        "{errors}"
    );
    assert!(!errors.contains("hunter2") && !output.contains("echo hello"), "{output}{errors}");
}

#[test]
fn a_client_follows_the_server_and_gets_its_own_values_back() {
    let mut server = Running::start(&["+gravity", "3"]);
    let address = printed_after(server.folder.path(), "clients connect to ");
    let mut client = Running::start(&["+connect", &address]);
    client.run("gravity 50");
    client.await_reply("get gravity", "3");
    server.run("gravity 1.5");
    client.await_reply("get gravity", "1.5");
    client.run("writeconfig");

    drop(server);
    client.await_reply("get gravity", "50");
    let saved = fs::read_to_string(client.folder.path().join("config.cfg")).unwrap();
    assert!(saved.contains("50") && !saved.contains("1.5"), "{saved}");
}

#[test]
#[cfg(unix)]
fn a_config_map_is_reloaded_and_rcon_overrides_it_until_a_reset() {
    use std::os::unix::fs::symlink;

    let mount = tempfile::tempdir().unwrap();
    let path = |name: &str| mount.path().join(name);
    let deploy = |version: &str, text: &str| {
        fs::create_dir(path(version)).unwrap();
        fs::write(path(version).join("server.cfg"), text).unwrap();
        symlink(version, path("..next")).unwrap();
        fs::rename(path("..next"), path("..data")).unwrap();
    };
    deploy("..1", "gravity 1");
    symlink("..data/server.cfg", path("server.cfg")).unwrap();
    let mut server = Running::start(&["--base", path("server.cfg").to_str().unwrap()]);
    assert_eq!(server.run("get gravity; gravity 20"), "1");

    deploy("..2", "gravity 2\nbounce 0.5");
    server.await_reply("get bounce", "0.5");
    assert_eq!(server.run("get gravity"), "20");
    server.run("reset gravity");
    assert_eq!(server.run("get gravity"), "2");
}
