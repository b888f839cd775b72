//! A secret reaches no output, and remote text never runs with local privilege.

use convar::{ErrorKind, Flags};

use crate::fixture::{Fixture, check_cases, combine_cases};
use crate::game::*;
use crate::player_file::Format;

const SECRET: &str = "opensesame";

/// Asserts that `SECRET` is in no listing, log, history or exported file.
#[track_caller]
fn assert_no_leak(fixture: &mut Fixture, name: &str) {
    let queries = format!(
        "{name}; get {name}; print {name}; why {name}; help {name}; copied_text = {name}; \
         call echo {name}; get copied_text; list; diff; schema; bindlist; \
         alias; jobs; frozen; where token; get account; watch {name}; watch"
    );
    let remote_output = fixture.try_run_remote(&queries).text;
    assert!(remote_output.contains("fly_speed"), "{remote_output}");
    assert_eq!(fixture.try_run(&queries).unwrap_err().kind(), ErrorKind::Denied);
    fixture.run("history; writeconfig exported; writeconfig");
    fixture.tick();
    let outputs = [
        ("the remote output", remote_output),
        ("the log", fixture.format_log()),
        ("the watches", fixture.console.watches().iter().map(ToString::to_string).collect()),
        ("the history", fixture.console.history().collect()),
        ("history.txt", fixture.read_file("history.txt")),
        ("exported.cfg", fixture.read_file("exported.cfg")),
    ];
    for (label, output) in outputs {
        let line = output.lines().find(|line| line.contains(SECRET));
        assert_eq!(line, None, "{label} has the secret");
    }
}

#[test]
fn secret_is_masked_under_each_of_its_names() {
    let templates = [
        "NAME VALUE",
        "set NAME VALUE",
        "NAME = \"VALUE\"",
        "NAME=\"VALUE\"",
        "freeze NAME VALUE",
        "rpin NAME \"VALUE\"",
        "forward set NAME VALUE",
        "call set NAME VALUE",
        "bind f1 \"NAME VALUE\"",
        "alias authenticate \"NAME VALUE\"",
        "after 100 \"NAME VALUE\"",
        "NAME VALUE; undo; redo",
    ];
    let names = combine_cases(["password", "login", "LOGIN", "account.token"], [false, true]);
    check_cases(combine_cases(names, templates), |((name, is_remote), template)| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        let line = template.replace("NAME", name).replace("VALUE", SECRET);
        match is_remote {
            true => drop(fixture.run_remote(&line)),
            false => drop(fixture.console.submit(&mut fixture.world, &line).unwrap()),
        }
        assert!(!convar::mask_secrets(&line).contains(SECRET));
        assert_no_leak(&mut fixture, name);
    });
}

#[test]
fn saved_secret_stays_secret_while_it_is_undeclared() {
    check_cases(Format::ALL, |format| {
        let (mut fixture, name) = (Fixture::with_settings(format, &[]), create_unique_name());
        let flags = Flags::SECRET | Flags::ARCHIVE;
        convar::declare_with(&name, String::new(), "", flags).unwrap().set(SECRET.into()).unwrap();
        fixture.assert_saved(&[(&name, SECRET)]);

        // A declaration cannot be removed, so the files get a name that was never declared.
        let (undeclared_name, player_file) = (create_unique_name(), format.get_file_name());
        for file in [player_file, &format!("{player_file}.secrets")] {
            fixture.write_file(file, fixture.read_file(file).replace(&name, &undeclared_name));
        }
        fixture.restart();
        assert_no_leak(&mut fixture, &undeclared_name);
        fixture.run("fov 100");
        fixture.save_and_restart();
        assert_no_leak(&mut fixture, &undeclared_name);
        assert_eq!(convar::declare(&undeclared_name, String::new()).unwrap().get(), SECRET);
    });
}

#[test]
fn remote_text_is_not_saved_through_the_state() {
    let copies = ["nickname = title", "nickname = title + \"\""];
    check_cases(combine_cases(copies, ["title ann", "title = \"a\" + \"nn\""]), |(copy, write)| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        fixture.run_remote(write);
        fixture.run(copy);
        assert_eq!(NICKNAME.get(), "ann");
        fixture.save_and_restart();
        assert_eq!(NICKNAME.get(), "player");

        fixture.run_remote("hp 5");
        fixture.run(write);
        fixture.run(copy);
        fixture.assert_saved(&[("nickname", "ann")]);
    });
}

#[test]
fn remote_text_is_not_saved_through_a_compound_assignment_to_a_part() {
    let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
    fixture.run("seta text_list [local]");
    fixture.run_remote("text_list [remote]");
    fixture.run("text_list[0] += \"_suffix\"");
    assert_eq!(TEXT_LIST.get(), ["remote_suffix"]);
    fixture.save_and_restart();
    assert_eq!(TEXT_LIST.get(), ["local"]);
}

#[test]
fn copy_of_remote_text_runs_with_remote_privilege() {
    let scripts = [
        "vstr source_text",
        "copied_text = source_text; vstr copied_text",
        "copied_text += source_text; vstr copied_text",
        "copied_text = source_text + \" \"; vstr copied_text",
        "copied_text = source_text; copied_text += \" \"; vstr copied_text",
        "copied_text = echo(source_text); vstr copied_text",
        "call set copied_text source_text; vstr copied_text",
        "print source_text; copied_text = (ans); vstr copied_text",
        "text_list[0] = source_text; vstr text_list[0]",
        "text_list[*] = source_text; copied_text = text_list[0]; vstr copied_text",
        "title = source_text; vstr title",
        "title = source_text; copied_text = title; vstr copied_text",
        "rpin copied_text source_text; wait; vstr copied_text",
        "copied_text = source_text; freeze copied_text; wait; vstr copied_text",
        "copied_text = source_text; copied_text x; undo; vstr copied_text",
        "snapshot old; source_text x; restore old; vstr source_text",
        "call alias copy source_text; copy",
        "call after 1 source_text",
        "call assign \"copied_text\" source_text; vstr copied_text",
    ];
    check_cases(combine_cases(scripts, [false, true]), |(script, is_remote)| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        let line = "source_text \"fov 100; writeconfig created\"";
        _ = if is_remote { fixture.run_remote(line) } else { fixture.run(line) };
        let result = fixture.try_run(script);
        fixture.tick_until(|fixture| FOV.get() == 100 || !fixture.format_log().is_empty());
        fixture.tick();
        assert_eq!(FOV.get(), 100, "the text did not run: {result:?}");
        assert_eq!(fixture.get_path("created.cfg").exists(), !is_remote);
    });
}

#[test]
fn copy_of_remote_text_is_not_saved() {
    let lines =
        ["nickname = source_text", "call set nickname source_text", "nickname += source_text"];
    check_cases(combine_cases(Format::ALL, lines), |(format, line)| {
        let mut fixture = Fixture::with_settings(format, &[("nickname", "\"ann\"")]);
        fixture.run_remote("source_text eve");
        fixture.run(line);
        assert!(NICKNAME.get().ends_with("eve"));
        fixture.assert_saved(&[("nickname", "ann")]);
    });
}

#[cfg(unix)]
#[test]
fn any_save_makes_a_file_with_a_secret_private() {
    use std::os::unix::fs::PermissionsExt;

    let cases = combine_cases(["password", "login", "nickname"], ["fov 100", "echo"]);
    check_cases(combine_cases(Format::ALL, cases), |(format, (name, line))| {
        let mut fixture = Fixture::with_settings(format, &[(name, "\"text\"")]);
        let path = fixture.get_path(format.get_file_name());
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o644)).unwrap();
        fixture.run(line);
        fixture.console.save().unwrap();
        let expected = if name == "nickname" { 0o644 } else { 0o600 };
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, expected);
    });
}

#[test]
fn mistyped_secret_reaches_neither_the_log_nor_the_history() {
    let cases = [
        ("password pass;7731", "7731"),
        ("password a;b;7731", "7731"),
        ("password a;echo 7731", "7731"),
        ("password = pass+X", "\"pass\""),
        ("passwordhunter5", "hunter5"),
        ("password77", "77"),
        ("password-7731", "7731"),
        ("password.7731", "7731"),
        ("password[7731]", "7731"),
        ("set PASSWORDhunter5", "hunter5"),
        ("writeconfig; passwordhunter5", "hunter5"),
        ("pw hunter5", "hunter5"),
        ("pw=hunter5", "hunter5"),
        ("indirect hunter5", "hunter5"),
    ];
    check_cases(combine_cases(cases, [false, true]), |((line, secret), is_remote)| {
        let mut fixture = Fixture::with_settings(Format::Cfg, &[]);
        fixture.run("alias pw \"set password\"; alias indirect pw");
        match is_remote {
            true => drop(fixture.try_run_remote(line)),
            false => drop(fixture.console.submit(&mut fixture.world, line)),
        }
        let _ = (fixture.try_run("ans"), fixture.try_run_remote("ans"));
        fixture.run("history; writeconfig");
        let output = fixture.format_log() + &fixture.read_file("history.txt");
        assert!(output.contains("********") && !output.contains(secret), "{output}");
    });
}
