//! A game's own commands and callbacks.

use convar::{Call, Command, Flags};

use crate::game::{GRAVITY, Game, SCORE};
use crate::session::Session;

#[test]
fn arguments_are_typed_optional_or_the_rest() {
    let mut session = Session::new();
    session.says("spawn; spawn 2; sum; sum 1 2 3; call spawn 1+1", "4\n6\n0\n6\n8");
    session.says(
        "cheats 1; teleport 1 2; tp (3, 4) easy; tp \"5 6\"; get player.pos",
        "None\nSome(Easy)\nNone\n{x: 5, y: 6}",
    );
    session.refuses("teleport", "usage: teleport TO [DIFFICULTY]");
    session.refuses("teleport 1 2 hard", "teleport difficulty");
    session.refuses("sum 2147483647 1", "too large");
    session.refuses("frozen now", "too many");
}

#[test]
fn arguments_are_parsed_before_rules_are_checked() {
    let mut session = Session::new();
    session.game.paused = true;
    session.refuses("spawn many", "whole number");
    session.refuses("spawn 1", "paused");
    for line in ["teleport 1 2", "tp 1 2", "call tp 1 2", "print tp((1, 2))"] {
        session.refuses(line, "cheats are off");
    }
    session.says("len(bots); get player.pos.x", "3\n0");
}

#[test]
fn a_closure_is_a_command() {
    let mut session = Session::new();
    let heal = |call: &mut Call, amount: i32, note: Option<String>| {
        call.root::<Game>()?.player.hp += amount;
        Ok::<_, convar::Error>(note)
    };
    session.console.add_command(
        Command::new("heal amount note", heal).with_help("Heals.").with_flags(Flags::CHEAT),
    );
    session.says("cheats 1; heal 5; heal 1 well done; get hp", "well done\n106");
    session.mentions("help heal", "heal AMOUNT [NOTE]\n  Heals.\n  AMOUNT: i32");
}

#[test]
fn a_closures_example_shows_in_its_help() {
    let mut session = Session::new();
    let greet = Command::new("greet name", |_: &mut Call, name: String| name);
    session.console.add_command(greet.with_example("greet ada"));
    session.mentions("help greet", "example: greet ada");
}

#[test]
fn a_built_in_can_be_wrapped_replaced_or_removed() {
    let mut session = Session::new();
    let guard = |call: &mut Call, arguments: &str, freeze: &Command| match arguments.contains("hp")
    {
        true => Err(convar::Error::invalid("not in this game")),
        false => freeze.run(call, arguments),
    };
    session.console.wrap_command("freeze", guard).unwrap();
    session.refuses("cpin hp", "not in this game");
    session.says("freeze score 1; frozen", "score = 1");
    session
        .console
        .add_command(Command::new("echo text", |_: &mut Call, text: String| text.to_uppercase()));
    session.says("echo hi", "HI");
    session.console.remove_command("list").unwrap();
    session.refuses("cvarlist", "unknown name");
}

#[test]
fn flags_added_to_a_wrapped_command_are_checked() {
    let mut session = Session::new();
    session.console.wrap_command("spawn", |call, text, spawn| spawn.run(call, text)).unwrap();
    let wrapped = session.console.remove_command("spawn").unwrap();
    session.console.add_command(wrapped.with_flags(Flags::CHEAT));
    session.refuses("spawn", "cheats are off");
    session.says("len(bots); cheats 1; spawn", "3\n4");
}

#[test]
fn a_panic_is_an_error_and_its_writes_are_taken_back() {
    let mut session = Session::new();
    session.refuses("crash hp; score 2", "on purpose");
    let _callback = GRAVITY.on_change(|gravity| assert!(*gravity != 1.0, "no"));
    session.refuses("gravity 1", "panicked");
    session.says("gravity 2; get hp; get score; get gravity", "100\n2\n2");
}

#[test]
fn a_callback_may_set_its_own_variable() {
    let mut session = Session::new();
    let callback = SCORE.on_change(|score| _ = SCORE.set(score + 1).unwrap());
    session.says("score 10; get score", "11");
    drop(callback);
    session.says("score 20; get score", "20");
}

#[test]
fn a_console_can_move_to_another_thread() {
    let (_session, mut console) = (Session::new(), convar::Console::new());
    assert_eq!(
        std::thread::spawn(move || console.run(&mut (), "1 + 1")).join().unwrap().unwrap(),
        "2"
    );
}

#[test]
fn every_built_in_example_runs() {
    let schema: serde_json::Value = serde_json::from_str(&Session::new().run("schema")).unwrap();
    let examples = schema["commands"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|command| command["example"].as_str());
    for example in examples.filter(|example| !example.is_empty()) {
        let mut session = Session::with_files(&[("practice.cfg", "")]);
        session.console.set_pointer([1.0, 2.0]);
        session.run("save bots bots; seta nextmap echo; seta fov 90; snapshot before; flatwatch player; freeze hp; hook gravity");
        session.run("scope mars \"gravity 3.7\"");
        session.run("alias moon echo; bind ctrl+shift+h echo; score 1; score 2; undo");
        session.run(&example.replace("env HOME", "env CARGO"));
    }
}

#[test]
fn the_manuals_command_reference_is_what_help_says() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
    let page = std::fs::read_to_string(path).unwrap();
    let current = format!(
        "{}{}",
        page.split("\n## ").next().unwrap(),
        convar::Console::new().command_reference()
    );
    if std::env::var_os("CONVAR_UPDATE_DOCS").is_some() {
        return std::fs::write(path, current).unwrap();
    }
    assert!(page == current, "run the tests with CONVAR_UPDATE_DOCS=1");
}
