//! A remote caller gains no secret and no local right, whatever it leaves behind.

use std::fs;

use convar::{
    Call, Config, Console, ErrorKind, Inspect, TestGuard, console_command, console_field,
    test_guard,
};
use tempfile::TempDir;

const SECRET: &str = "hunter2";
const PRIVATE: &str = "for local eyes";

console_field! {
    #[console(secret)]
    static PASSWORD: String = "";
    #[console(archive)]
    static NEXT: String = "";
    #[console(archive)]
    static LEVEL: u32 = 0;
}

#[derive(Default, Inspect)]
struct World {
    note: String,
    #[console(readonly)]
    local_calls: u32,
    #[console(readonly)]
    remote_calls: u32,
}

/// Counts its calls, and refuses the remote ones.
#[console_command]
fn private(call: &mut Call) -> convar::Result<&'static str> {
    let is_remote = call.is_remote();
    let world = call.root::<World>()?;
    *(if is_remote { &mut world.remote_calls } else { &mut world.local_calls }) += 1;
    call.require_local().map(|()| PRIVATE)
}

struct Game {
    console: Console,
    world: World,
    folder: TempDir,
    _guard: TestGuard,
}

impl Game {
    fn new() -> Self {
        let (_guard, folder) = (test_guard(), tempfile::tempdir().unwrap());
        let mut game = Self { console: Console::new(), world: World::default(), folder, _guard };
        game.write("autoexec.cfg", &format!("password {SECRET}"));
        assert!(game.load().is_empty());
        game
    }

    fn load(&mut self) -> convar::Report {
        self.console.load(&mut self.world, Config::in_folder(self.folder.path()))
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.path().join(file)).unwrap_or_default()
    }

    fn remote(&mut self, line: &str) -> convar::Response {
        self.console.run_as("admin", &mut self.world, line)
    }

    fn local(&mut self, line: &str) -> convar::Result<String> {
        self.console.run(&mut self.world, line)
    }

    /// Presses a key and runs a few frames, so that all that was left behind runs.
    fn play(&mut self) {
        self.console.key_down(&mut self.world, "k");
        self.console.key_up(&mut self.world, "k");
        (0..3).for_each(|_| self.console.tick(&mut self.world));
    }
}

/// Checks that `private` runs after the remote line and the local one, but never as local.
fn assert_stays_remote(remote: &str, local: &str) {
    let mut game = Game::new();
    game.write("script.cfg", "wait; private");
    game.remote(remote);
    let _ = game.local(local);
    game.play();
    assert_eq!((game.world.local_calls, game.world.remote_calls > 0), (0, true), "{remote}");
}

#[test]
fn what_a_remote_caller_starts_keeps_its_rights() {
    let routes = [
        ("private", ""),
        ("wait; private", ""),
        ("call private", ""),
        ("print private()", ""),
        ("hook private; private", ""),
        ("exec script", ""),
        ("alias go private", "go"),
        ("alias go \"exec script\"", "go"),
        ("alias go \"alias again private\"", "go; again"),
        ("alias go \"after 1 private\"", "go"),
        ("alias +go echo; alias -go private", "bind k +go"),
        ("bind k private", ""),
        ("bind k +go", "alias +go echo; alias -go private"),
        ("after 1 private", ""),
        ("every 1 private", ""),
        ("when level > 0 private", "level 1"),
        ("watch level > 0 && private() == 1", "level 1"),
        ("rpin note level > 0 && private() == 1", "level 1"),
        ("next private", "vstr next"),
        ("next private; next other", "undo; vstr next"),
        ("seta undeclared private", "vstr undeclared"),
        ("next private; vstr next", ""),
    ];
    for (remote, local) in routes {
        assert_stays_remote(remote, local);
    }
}

#[test]
fn no_reply_watch_or_log_line_holds_a_secret() {
    let mut game = Game::new();
    game.write("broken.json", &format!("{{\"password\": \"{SECRET}\" oops"));
    game.write("broken.toml", &format!("password = \"{SECRET}\" oops"));
    game.write("typo.cfg", &format!("pasword {SECRET}\nset pasword {SECRET}\npassword \"{SECRET}"));
    game.local(&format!("alias a \"password {SECRET}\"; bind k \"password {SECRET}\"")).unwrap();
    game.local(&format!("after 99 password {SECRET}")).unwrap();
    assert_eq!(
        (PASSWORD.get().as_str(), game.remote("echo served").text.as_str()),
        (SECRET, "served")
    );
    let lines = "password; get password; print password; next = password; note = password; \
        call echo password; print get(password); len(password); vstr password; watch password; \
        rpin note password; when password == note echo; where password != note; toggle password; \
        password += x; freeze password; frozen; unfreeze all; hook password; hook set; hook exec; \
        a; alias; alias a; bindlist; jobs; why password; diff; list; find password; schema; env; \
        history; exec autoexec; exec broken.json; exec broken.toml; exec typo; get pasword; undo; \
        load note broken.json; save password out.json; writeconfig out; ans; next; note";
    for line in lines.split(';') {
        let reply = game.remote(line).text;
        game.play();
        assert!(!reply.contains(SECRET), "{line}: {reply}");
    }
    let log = game.console.log().map(ToString::to_string);
    let mut shown = log.chain(game.console.watches().iter().map(ToString::to_string));
    assert_eq!(shown.find(|line| line.contains(SECRET)), None);
    assert!(["out.json", "out.cfg"].iter().all(|file| !game.folder.path().join(file).exists()));
}

#[test]
fn a_remote_callers_scripts_are_not_saved() {
    let mut game = Game::new();
    game.remote("alias go private; bind k private; seta undeclared private; level 3");
    game.local("writeconfig; writeconfig copy").unwrap();
    for saved in [game.read("config.cfg"), game.read("copy.cfg")] {
        assert!(saved.contains("level") && !saved.contains("private"), "{saved}");
    }
}

#[test]
fn a_remote_caller_cannot_clear_the_log_or_forge_a_line_in_it() {
    let mut game = Game::new();
    game.remote("level 1\n[someone] level 2");
    assert_eq!(game.remote("clear").error.unwrap().kind(), ErrorKind::Denied);
    let log: Vec<_> = game.console.log().map(ToString::to_string).collect();
    assert_eq!(log[0], "[admin] level 1\\n[someone] level 2");
    assert_eq!(game.remote("history").error.unwrap().kind(), ErrorKind::Denied);
}

#[test]
fn local_results_are_not_shown_to_a_remote_caller() {
    let mut game = Game::new();
    game.local("print private(); watch private()").unwrap();
    for line in ["ans", "watch", "after 1 \"note = ans\""] {
        assert!(!game.remote(line).text.contains(PRIVATE), "{line}");
    }
    game.play();
    assert_ne!(game.world.note, PRIVATE);
    assert_eq!(game.remote("1 + 1; ans * 2; watch level; watch").text, "2\n4\nlevel = 0");
    assert_eq!(game.local("ans").unwrap(), PRIVATE);
}

#[test]
fn vstr_distrusts_text_whose_author_is_unknown() {
    assert_stays_remote("note private", "vstr note");
    assert_stays_remote("freeze next private", "vstr next");
    assert_stays_remote("rpin next \"private\"", "vstr next");

    let mut game = Game::new();
    assert_eq!(game.local("note private; vstr note").unwrap(), PRIVATE);
    game.remote("level 1");
    assert_eq!(game.local("next private; vstr next").unwrap(), PRIVATE);
}

#[test]
fn vstr_does_not_take_a_latched_value_for_its_successors() {
    console_field! {
        #[console(latch)]
        static NEXT_ROUND: String = "";
    }
    let mut game = Game::new();
    game.remote("next_round private");
    convar::apply_latched();
    assert_eq!(
        game.local("next_round echo; vstr next_round").unwrap_err().kind(),
        ErrorKind::Denied
    );
    assert_eq!((game.world.local_calls, game.world.remote_calls), (0, 1));
}

#[test]
fn a_remote_callers_text_is_not_saved() {
    for write in ["next private", "next private; snapshot s; next x; restore s"] {
        let mut game = Game::new();
        game.local("next mine; writeconfig").unwrap();
        game.remote(write);
        game.local("writeconfig; writeconfig copy").unwrap();
        assert!(game.read("config.cfg").contains("mine"));
        assert!(!game.read("copy.cfg").contains("private"));
    }
}

#[test]
fn a_remote_caller_neither_replaces_files_nor_loads_them_as_data() {
    let mut game = Game::new();
    game.write("bans.cfg", "echo kept");
    game.write("keys.json", &format!("\"{SECRET}\""));
    for line in ["writeconfig bans", "save note keys", "load note keys", "concatload note keys"] {
        assert_eq!(game.remote(line).error.map(|e| e.kind()), Some(ErrorKind::Denied), "{line}");
    }
    assert_eq!((game.read("bans.cfg").as_str(), game.world.note.as_str()), ("echo kept", ""));
    assert_eq!(game.remote("level 2; writeconfig").error, None);
}

#[test]
fn a_remote_callers_script_has_no_start_up_rights() {
    console_field! {
        #[console(init)]
        static PORT: u16 = 1;
    }
    let mut game = Game::new();
    game.remote("alias setup \"port 2\"");
    game.write("autoexec.cfg", "setup");
    assert_eq!((game.load().problems().len(), PORT.get()), (1, 1));
}

#[test]
fn a_snapshot_does_not_confirm_a_guess_at_a_secret() {
    for probe in ["diff s", "restore s; undo; undo; get level"] {
        let reply = |guess| {
            let mut game = Game::new();
            game.local(&format!("password {SECRET}")).unwrap();
            game.remote(&format!("level 1; snapshot s; password {guess}; {probe}")).text
        };
        assert_eq!(reply(SECRET), reply("wrong"), "{probe}");
    }
}
