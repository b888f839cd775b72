//! Every flag against every way to write or read a value.

use convar::{Inspect, console_field};

use crate::game::{MSAA, NAME, NOCLIP, PASSWORD};
use crate::session::Session;

console_field! {
    #![console(prefix = "f_")]
    static OPEN: [i32; 2] = [1, 1];
    #[console(readonly)]
    static READONLY: [i32; 2] = [1, 1];
    #[console(init)]
    static INIT: [i32; 2] = [1, 1];
    #[console(cheat)]
    static CHEAT: [i32; 2] = [1, 1];
    #[console(cheat, latch)]
    static CHEAT_LATCH: [i32; 2] = [1, 1];
    #[console(latch)]
    static LATCH: [i32; 2] = [1, 1];
    #[console(secret)]
    static SECRET: [i32; 2] = [1, 1];
    #[console(hidden)]
    static HIDDEN: [i32; 2] = [1, 1];
    #[console(dev)]
    static DEV: [i32; 2] = [1, 1];
}

#[derive(Inspect)]
struct Members {
    open: Pair,
    #[console(readonly)]
    readonly: Pair,
    #[console(cheat)]
    cheat: Pair,
    #[console(secret)]
    secret: Pair,
}

#[derive(Inspect, Clone, Copy, PartialEq, Debug)]
struct Pair {
    x: i32,
    y: i32,
}

/// Each makes the first number of `X` other than 1. The flag is whether it reads `X` to do so.
const WRITES: [(&str, bool); 21] = [
    ("set X 2 2", false),
    ("seta X 2 2", false),
    ("X 2 2", false),
    ("set X.x 2", false),
    ("set X[*] 2", false),
    ("set X twos", false),
    ("X = (2, 2)", false),
    ("X += 1", true),
    ("mod X.x *= 2", true),
    ("toggle X.x 1 2", true),
    ("incrementvar X.x 0 9 1", true),
    ("freeze X 2 2", false),
    ("rpin X.x 2", false),
    ("setmouse X", false),
    ("followmouse X", false),
    ("load X pair.json", false),
    ("exec write", false),
    ("alias a \"X 2 2\"; a", false),
    ("after 1 \"X 2 2\"", false),
    ("call set X.x 1+1", false),
    ("begin; X 2 2; commit", false),
];

fn attempt(session: &mut Session, state: &mut impl convar::State, write: &str, name: &str) {
    session.write("pair.json", "[2, 2]");
    session.write("write.cfg", format!("set {name} 2 2"));
    session.console.set_pointer([2.0, 2.0]);
    convar::declare("twos", [2, 2]).unwrap();
    let _ = session.console.run(state, &write.replace('X', name));
    session.console.tick(state);
}

#[test]
fn no_write_gets_round_a_variables_flag() {
    for (write, reads) in WRITES {
        let variables = [
            (&OPEN, true),
            (&READONLY, false),
            (&INIT, false),
            (&CHEAT, false),
            (&CHEAT_LATCH, false),
            (&LATCH, true),
            (&SECRET, !reads),
            (&HIDDEN, true),
            (&DEV, true),
        ];
        for (variable, allowed) in variables {
            let mut session = Session::with_files(&[]);
            attempt(&mut session, &mut (), write, variable.name());
            assert_eq!(LATCH.get(), [1, 1], "{write}");
            convar::apply_latched();
            assert_eq!(
                variable.get()[0] != 1,
                allowed,
                "{write} on {}: {}",
                variable.name(),
                session.log()
            );
        }
    }
}

#[test]
fn no_write_gets_round_a_members_flag() {
    for (write, reads) in WRITES {
        for (at, (name, allowed)) in
            [("open", true), ("readonly", false), ("cheat", false), ("secret", !reads)]
                .into_iter()
                .enumerate()
        {
            let (mut session, one) = (Session::with_files(&[]), Pair { x: 1, y: 1 });
            let mut state = Members { open: one, readonly: one, cheat: one, secret: one };
            attempt(&mut session, &mut state, write, name);
            let after = [state.open, state.readonly, state.cheat, state.secret][at];
            assert_eq!(after != one, allowed, "{write} on {name}: {}", session.log());
        }
    }
}

#[test]
fn game_code_and_start_up_have_their_own_rights() {
    let mut session = Session::new();
    session.write("config.cfg", "f_init 2 2\nf_readonly 2 2\nf_cheat 2 2\nf_latch 2 2\n");
    assert_eq!(session.load(|config| config).lines().count(), 2);
    assert_eq!([&INIT, &READONLY, &CHEAT, &LATCH].map(|variable| variable.get()[0]), [2, 1, 1, 2]);
    for variable in [&INIT, &READONLY, &CHEAT] {
        assert!(convar::set(variable.name(), "3 3").is_err() && variable.set([4, 4]).is_ok());
        session.refuses(&format!("reset {}", variable.name()), variable.name());
        session.run("reset f_*");
        assert_eq!(variable.get(), [4, 4]);
    }
}

#[test]
fn turning_cheats_off_leaves_no_way_back() {
    let mut session = Session::new();
    session.run("cheats 1; noclip 1; f_cheat_latch 2 2; snapshot on; freeze f_cheat 2 2; noclip 0; noclip 1; undo");
    convar::set("cheats", "0").unwrap();
    session.refuses("redo", "cheats");
    session.run("reset cheats; cheats 1");
    session.tick();
    convar::apply_latched();
    assert_eq!((NOCLIP.get(), CHEAT.get(), CHEAT_LATCH.get()), (false, [1, 1], [1, 1]));
    session.says("frozen", "");
}

#[test]
fn a_latched_value_is_checked_shown_and_saved_before_it_applies() {
    let mut session = Session::with_files(&[]);
    session.refuses("msaa 300", "255");
    session.mentions("msaa 4; msaa *= 2; writeconfig; msaa", "pending: 8");
    assert_eq!(
        (MSAA.get(), MSAA.pending(), session.read("config.cfg")),
        (1, Some(8), "seta msaa \"8\"\n".into())
    );
    convar::apply_latched();
    assert_eq!((MSAA.get(), MSAA.pending()), (8, None));
}

#[test]
fn a_secret_shows_nowhere() {
    let mut session = Session::with_files(&[(
        "typo.cfg",
        "set pasword swordfish\npasword swordfish\nf_secret swordfish",
    )]);
    let mut shown = String::new();
    for line in [
        "hook password; hook set",
        "snapshot a",
        "set password swordfish",
        "password swordfish",
        "password a;swordfish",
        "password = \"swordfish\"",
        "password=swordfish",
        "PASSWORD \"swordfish",
        "pasword swordfish",
        "seta pasword swordfish",
        "password = swordfish + 1",
        "set f_secret swordfish",
        "set player.token swordfish",
        "player.tokn swordfish",
        "set password swordfish \"x\"",
        "echo password swordfish",
        "alias a \"password swordfish\"",
        "bind x \"set password swordfish\"",
        "after 9 password swordfish",
        "exec typo",
        "freeze password",
        "password",
        "get password",
        "get pasword",
        "print password",
        "name = password",
        "set name password; set motd player.token",
        "maps = (password, 1)",
        "set trail[0] player.token",
        "vstr password",
        "watch password",
        "rpin name password",
        "when password == 1 echo",
        "call echo password",
        "print get(\"password\")",
        "len(password)",
        "lods[password]",
        "toggle password a b",
        "password += a",
        "why password",
        "help password",
        "list",
        "find pass",
        "diff",
        "diff a",
        "schema",
        "frozen",
        "jobs",
        "alias",
        "alias a",
        "help a",
        "bindlist",
        "history",
        "player",
        "get player[*]",
        "print player",
        "watch player",
        "flatwatch player",
        "where token",
        "where player[*] == 1",
        "save password p",
        "save player p",
        "writeconfig copy",
        "undo",
    ] {
        shown += &session
            .console
            .submit(&mut session.game, line)
            .unwrap_or_else(|error| format!("{error} {error:?}"));
    }
    session.tick();
    for line in ["pass", "get pas", "player.to", "a", "password "] {
        shown += &format!("{:?}", session.console.complete(&session.game, line, line.len()));
    }
    session.console.save().unwrap();
    let files = ["p.json", "copy.cfg", "history.txt"].map(|name| session.read(name)).concat();
    let shown = [shown, files, session.log(), session.watches().concat(), NAME.get()].concat();
    assert!(
        !shown.contains("swordfish"),
        "{:?}",
        shown.lines().find(|line| line.contains("swordfish"))
    );
    assert!(convar::get("password").is_err() && PASSWORD.get() == "swordfish");
}

#[test]
fn a_hidden_variable_is_only_found_by_its_name() {
    let mut session = Session::new();
    let shown = session
        .transcript(&["f_hidden 2 2", "list", "find hid", "diff", "schema", "f_hiden"])
        .replacen("f_hidden", "", 1);
    assert!(!shown.contains("f_hidden") && session.console.complete(&(), "f_hi", 4).is_empty());
    session.says("get f_hidden", "2 2");
}
