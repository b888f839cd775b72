//! Saves under real faults. A fault that needs a process of its own runs this test binary again.
#![cfg(unix)]

mod common;

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, thread};

use common::*;
use convar_config::Config;

const OLD: &str = "seta a 1\n";
const NOBODY: u32 = 65534;
const SAVES_EACH: usize = 40;

fn chmod(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn mode(path: impl AsRef<Path>) -> u32 {
    fs::metadata(path).unwrap().mode() & 0o777
}

fn player_text(folder: &Path) -> String {
    fs::read_to_string(folder.join("config.cfg")).unwrap()
}

#[test]
#[ignore = "the other tests run it as their child"]
fn child() {
    let Ok(job) = env::var("SAVE_JOB") else { return };
    let config = Config::in_folder(env::var("SAVE_FOLDER").unwrap());
    let large = |digit: usize| [set("a", &digit.to_string().repeat(50_000))];
    match job.as_str() {
        "fail" => assert!(save(&config, &large(0)).unwrap_err().to_string().contains("config.cfg")),
        "repeat" => (0..100_000).for_each(|n| save(&config, &large(n % 10)).unwrap()),
        name => {
            (0..SAVES_EACH).for_each(|n| save(&config, &[set(&format!("{name}{n}"), "1")]).unwrap())
        }
    }
}

/// Runs `binary`'s child test, after the shell commands in `setup`.
fn child_of(binary: &Path, setup: &str, job: &str, folder: &Path) -> Command {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("{setup}\nexec \"$0\" --ignored --exact child")).arg(binary);
    command.env("SAVE_JOB", job).env("SAVE_FOLDER", folder).stdout(Stdio::null());
    command
}

fn saver(setup: &str, job: &str, folder: &Path) -> Command {
    child_of(&env::current_exe().unwrap(), setup, job, folder)
}

#[test]
fn a_killed_process_leaves_a_whole_file() {
    for _ in 0..5 {
        let folder = folder_with(&[("config.cfg", OLD)]);
        let mut child = saver("", "repeat", folder.path()).spawn().unwrap();
        while player_text(folder.path()) == OLD || names_in(folder.path()).len() == 1 {
            assert!(child.try_wait().unwrap().is_none());
            thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(player_text(folder.path()).len(), "seta a \"\"\n".len() + 50_000);
        save(&Config::in_folder(folder.path()), &[set("a", "2")]).unwrap();
        assert_eq!(names_in(folder.path()), ["config.cfg"]);
    }
}

#[test]
fn a_file_size_limit_leaves_the_old_file() {
    let folder = folder_with(&[("config.cfg", OLD)]);
    assert!(saver("trap '' XFSZ; ulimit -f 8", "fail", folder.path()).status().unwrap().success());
    assert_eq!(player_text(folder.path()), OLD);
    assert_eq!(names_in(folder.path()), ["config.cfg"]);
}

#[test]
fn a_read_only_folder_or_an_unreadable_or_read_only_file_is_left_alone() {
    // Root ignores permissions, so its child runs as a user, from a copy that this user can reach.
    let home = folder_with(&[]);
    let binary = home.path().join("saver");
    assert!(
        Command::new("cp")
            .arg(env::current_exe().unwrap())
            .arg(&binary)
            .status()
            .unwrap()
            .success()
    );
    chmod(home.path(), 0o755);
    chmod(&binary, 0o755);
    for (folder_mode, file_mode) in [(0o555, 0o666), (0o777, 0o222), (0o777, 0o444)] {
        let folder = folder_with(&[("config.cfg", OLD)]);
        chmod(folder.path().join("config.cfg"), file_mode);
        chmod(folder.path(), folder_mode);
        let mut command = child_of(&binary, "", "fail", folder.path());
        if fs::metadata(&binary).unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        assert!(command.current_dir(home.path()).status().unwrap().success());
        chmod(folder.path(), 0o700);
        chmod(folder.path().join("config.cfg"), 0o600);
        assert_eq!(player_text(folder.path()), OLD);
    }
}

#[test]
fn two_processes_lose_none_of_each_others_changes() {
    let folder = folder_with(&[]);
    let children = ["x", "y"].map(|name| saver("", name, folder.path()).spawn().unwrap());
    assert_eq!(children.map(|mut child| child.wait().unwrap().success()), [true; 2]);
    assert_eq!(player_text(folder.path()).lines().count(), 2 * SAVES_EACH);
}

#[test]
fn a_symlink_and_permissions_are_kept() {
    let root = folder_with(&[("dotfiles/game.cfg", OLD)]);
    let (link, target) = (root.path().join("config.cfg"), root.path().join("dotfiles/game.cfg"));
    symlink("dotfiles/game.cfg", &link).unwrap();
    chmod(&target, 0o664);
    save(&Config::in_folder(root.path()), &[set("a", "2")]).unwrap();
    assert!(link.is_symlink());
    assert_eq!((mode(&target), &*player_text(root.path())), (0o664, "seta a \"2\"\n"));
}

#[test]
fn with_no_change_nothing_is_touched_or_created() {
    let folder = folder_with(&[("config.cfg", OLD)]);
    let inode = || fs::metadata(folder.path().join("config.cfg")).unwrap().ino();
    let before = inode();
    save(&Config::in_folder(folder.path()), &[set("a", "1"), reset("b")]).unwrap();
    save(&Config::in_folder(folder.path().join("new")), &[reset("a")]).unwrap();
    assert_eq!((inode(), names_in(folder.path())), (before, vec!["config.cfg".into()]));
}
