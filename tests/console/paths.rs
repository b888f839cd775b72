//! Paths into the game's state, and JSON of them.

use convar::{Config, ErrorKind, Inspect, Roots, console_command};

use crate::game::{Mood, Order, Pos};
use crate::session::Session;

#[test]
fn paths_lead_through_every_container() {
    let mut session = Session::new();
    for path in [
        "Player.Pos.X",
        "bots[0].hp",
        "bots.1.hp",
        "bots[-1].hp",
        "bots.-1.hp",
        "bots[0x1].hp",
        "bots[score + 1].hp",
        "scores[\"blue team\"]",
        "scores.red",
        "scores[red]",
        "wins.very_hard",
        "wins[nightmare]",
        "trail[0].y",
        "order.target",
        "order.attack.target",
        "pet.gold",
        "shared.x",
        "locked.y",
        "guarded.item",
        "pair.0.x",
        "player.gold",
        "player.speed",
        "player.aim.x",
        "hp",
        "lods[-1]",
        "wind.z",
    ] {
        session.says(&format!("set {path} 9; get {path}; {path} -= 1"), &format!("9\n{path} = 8"));
    }
    let game = &session.game;
    assert_eq!(
        (game.player.half_speed, game.player.aim.x, game.shared.borrow().x),
        (4.0, 8f32.to_radians(), 8.0)
    );
}

#[test]
fn a_bad_path_says_what_is_there() {
    let mut session = Session::new();
    for (line, reason) in [
        ("get bots[3].hp", "the length is 3"),
        ("get bots[-4]", "the length is 3"),
        ("get bots[1.5]", "expected an index"),
        ("get boss.hp", "none"),
        ("get scores.green", "no key \"green\""),
        ("get wins.eazy", "easy"),
        ("get order.target.y", "no part"),
        ("get paused", "unknown name"),
        ("get playr.hp", "did you mean player"),
        ("set window 1", "opaque"),
        ("get bots[0", "`]`"),
        ("set player.speed 51", "0..=50"),
        ("set player.tag two words", "one word"),
        ("set bots[0].mood sad", "calm, angry"),
    ] {
        session.refuses(line, reason);
    }
    session.says("get player.tag; get window", "ace\n<Window>");
}

#[test]
fn a_busy_lock_is_an_error_and_no_wait() {
    let mut session = Session::new();
    let (cell, mutex) = (session.game.shared.clone(), session.game.locked.clone());
    let (_borrowed, _held) = (cell.borrow(), mutex.lock());
    session.says("get shared.x", "0");
    session.refuses("set shared.x 1", "busy");
    session.refuses("get locked.x", "busy");
}

#[test]
fn structs_enums_and_options_are_set_whole() {
    let mut session = Session::new();
    session.says(
        "set player.pos 3 4; set trail[0] player.pos; trail[0] *= 2",
        "trail[0] = {x: 6, y: 8}",
    );
    session.refuses("set player.pos 1 x", "a number");
    session.refuses("set player.pos 1 2 3", "x, y");
    session.says(
        "get player.pos; set order idle; bots[0].mood = angry",
        "{x: 3, y: 4}\nbots[0].mood = angry",
    );
    assert_eq!((&session.game.order, &session.game.bots[0].mood), (&Order::Idle, &Mood::Angry));
    session.says(
        "boss = bots[1]; get boss.hp; set boss none; get boss",
        "boss = {id: 2, hp: 20, mood: calm, sprite: <Window>}\n20\nnone",
    );
}

#[test]
fn a_wildcard_write_is_all_or_nothing() {
    let mut session = Session::new();
    session.game.bots[0].hp = -5;
    session.refuses("bots[*].hp += 75", "bots[2].hp");
    assert_eq!(session.game.bot_hps(), [-5, 20, 30]);
    session.run("bots[*].hp = bots[*].id * 2");
    assert_eq!(session.game.bot_hps(), [2, 4, 6]);
    session.says("set scores[*] 1; get scores[*]", "scores[\"blue team\"] = 1\nscores.red = 1");
}

#[test]
fn where_finds_by_name_and_by_condition() {
    let mut session = Session::new();
    session.says("where gold", "player.gold = 5\npet.gold = 7");
    session.says("where bots[*].hp >= 20 && bots[*].id != 3", "bots[1].hp = 20");
    session.says("where token", "player.token = ********");
    session.game.trail.resize(400_000, Pos::default());
    session.mentions("where zzz", "stopped early");
}

#[test]
fn destroy_removes_or_empties() {
    let mut session = Session::new();
    session.says(
        "destroy bots[1]; destroy scores.red; destroy lods[0]; get lods; get scores",
        "20\n{blue team: 5}",
    );
    assert_eq!(session.game.bot_hps(), [10, 30]);
    session.says(
        "destroy bots[*]; destroy trail; destroy lods; len(bots) + len(trail) + len(lods)",
        "0",
    );
    session.refuses("destroy player.hp", "cannot remove");
    session.refuses("destroy wind[0]", "cannot remove");
}

#[test]
fn json_round_trips_and_keeps_opaque_members() {
    let mut session = Session::with_files(&[]);
    session.run("boss = bots[0]; save bots bots; save boss boss; save order order; save scores scores; save player player");
    assert!(!session.read("player.json").contains("swordfish"));
    session.run("bots[*].hp = 1; bots[0].id = 9; destroy bots[2]; destroy boss; order idle; destroy scores.red; hp 1");
    session.run(
        "load bots bots; load boss boss; load order order; load scores scores; load player player",
    );
    assert_eq!((session.game.bot_hps(), session.game.bots[1].sprite.0), (vec![10, 20, 30], 2));
    session.says(
        "get bots[0].id; get boss.hp; get order; get scores.red; get hp",
        "1\n10\nattack {target: 2}\n3\n100",
    );
    session.says("undo; undo; undo; undo; undo; get bots[*].id", "bots[0].id = 9\nbots[1].id = 2");
    session.says(
        "concatload bots bots; len(bots); save lods lods; concatload lods lods; get lods",
        "5\n10 20 10 20",
    );
}

#[test]
fn bad_json_changes_nothing() {
    let mut session = Session::with_files(&[]);
    let good = r#"{"id": 7, "hp": 5, "mood": "angry"}"#;
    for (second, reason) in [
        (r#"{"id": 8, "hp": 500, "mood": "calm"}"#, "0..=100"),
        (r#"{"id": 8, "hpp": 5, "mood": "calm"}"#, "did you mean hp"),
        (r#"{"id": 8, "hp": null, "mood": "calm"}"#, "whole number"),
        ("{", "bad.json"),
    ] {
        session.write("bad.json", format!("[{good}, {second}]"));
        session.refuses("load bots bad", reason);
        session.refuses("concatload bots bad", reason);
        assert_eq!((session.game.bot_hps(), session.game.bots[0].id), (vec![10, 20, 30], 1));
    }
    session.write("short.json", r#"[{"id": 8}]"#);
    session.refuses("concatload bots short", "`hp`");
}

#[test]
fn file_commands_stay_in_the_config_directory() {
    let mut session = Session::new();
    let root = session.folder.path().to_owned();
    std::fs::create_dir(root.join("config")).unwrap();
    let protected_files = [
        ("outside.cfg", "score 1"),
        ("outside.json", "[1]"),
        ("config/autoexec.cfg", "// autoexec"),
        ("config/player.json", "{}"),
    ];
    protected_files.iter().for_each(|(name, text)| session.write(name, text));
    session.write("config/inside.cfg", "score 2");
    session.write("config/inside.json", "[2]");
    assert_eq!(session.load(|_| Config::in_folder(root.join("config")).user("player.json")), "");

    let commands = ["exec", "load lods", "concatload lods", "save lods", "writeconfig"];
    let absolute_path = convar::quote(root.join("outside").to_str().unwrap()).to_string();
    for command in commands {
        session.run(&format!("{command} inside"));
        for path in ["../outside", "../missing", &absolute_path] {
            session.assert_error_kind(&format!("{command} {path}"), ErrorKind::Denied);
        }
    }
    session.assert_error_kind("save lods player.json", ErrorKind::Denied);
    session.assert_error_kind("writeconfig autoexec", ErrorKind::Denied);
    session.assert_error_kind("save lods inside.cfg", ErrorKind::File);

    session.says("get score; get lods", "2\n2 2");
    for (name, text) in protected_files {
        assert_eq!(session.read(name), text);
    }
    assert_eq!(std::fs::read_dir(root).unwrap().count(), 3);
}

#[derive(Inspect)]
struct Ui {
    scale: f32,
}

#[console_command(hidden)]
fn fit(game: &crate::game::Game, ui: &mut Ui) {
    ui.scale = game.player.hp as f32;
}

#[test]
fn several_roots_have_names_and_serve_commands_by_type() {
    let (mut session, mut ui) = (Session::new(), Ui { scale: 1.0 });
    session.refuses("fit", "needs a Ui");
    let mut roots = Roots::new().with("game", &mut session.game).with("ui", &mut ui);
    let said =
        session.console.run(&mut roots, "game.player.hp 7; fit; get ui.scale; get scale; get hp");
    assert_eq!(said.unwrap(), "7\n7\n7");
    assert!(
        session.console.run(&mut (), "get hp").unwrap_err().to_string().contains("needs a Game")
    );
}

#[test]
fn load_matches_elements_by_id_so_that_each_keeps_its_hidden_members() {
    let mut session = Session::with_files(&[]);
    session
        .write("b.json", r#"[{"id": 9, "hp": 1, "mood": "calm"}, {"id": 3, "hp": 2}, {"id": 1}]"#);
    let bots = |session: &Session| {
        session.game.bots.iter().map(|bot| (bot.id, bot.hp, bot.sprite.0)).collect::<Vec<_>>()
    };
    session.run("load bots b");
    assert_eq!(bots(&session), [(9, 1, 0), (3, 2, 3), (1, 10, 1)]);
    session.run("undo");
    assert_eq!(bots(&session), [(1, 10, 1), (2, 20, 2), (3, 30, 3)]);
}

#[derive(Inspect, Default)]
struct Hp(#[console(range = 0..=9)] i32);

#[derive(Inspect, Default)]
struct Oddities {
    r#type: u8,
    hps: Vec<Hp>,
    spare: Option<Hp>,
    goal: Option<Pos>,
    title: &'static str,
    label: std::borrow::Cow<'static, str>,
    hits: std::sync::Arc<std::sync::atomic::AtomicU32>,
}

#[test]
fn newtypes_raw_names_borrowed_text_and_atomics_are_places() {
    let (mut session, mut state) =
        (Session::new(), Oddities { hps: vec![Hp(3), Hp(7)], title: "sir", ..Default::default() });
    let _other_owner = state.hits.clone();
    let line = "type 1; spare 4; goal 1 2; label = title; hits += 2; where hps[*] > spare; get hps; get goal";
    assert_eq!(
        session.console.run(&mut state, line).unwrap(),
        "label = sir\nhits = 2\nhps[1] = 7\n[3, 7]\n{x: 1, y: 2}"
    );
    for (line, expected) in [("title x", ErrorKind::Denied), ("spare 10", ErrorKind::Value)] {
        assert_eq!(session.console.run(&mut state, line).unwrap_err().kind(), expected, "{line}");
    }
    session.says(
        "order move_to (1 2); get order.0.y; order attack 5; get order",
        "2\nattack {target: 5}",
    );
    session.refuses("lods += 4", "[*]");
}

#[derive(Inspect)]
struct Vault {
    #[console(secret)]
    combinations: std::collections::BTreeMap<String, u8>,
    notes: Vec<Option<String>>,
}

#[test]
fn a_secret_map_hides_its_keys_and_json_keeps_the_string_none() {
    let notes = vec![Some("none".to_owned()), None];
    let (mut session, mut vault) = (
        Session::with_files(&[]),
        Vault { combinations: [("sesame".into(), 1)].into(), notes: notes.clone() },
    );
    for (line, expected_error) in [
        ("get combinations[*]", Some(ErrorKind::Denied)),
        ("combinations[*] = 2", Some(ErrorKind::Denied)),
        ("combinations += 1", Some(ErrorKind::Arithmetic)),
        ("freeze combinations; frozen", Some(ErrorKind::Shape)),
        ("save notes n; destroy notes; load notes n", None),
    ] {
        let error = session.console.run(&mut vault, line).err();
        assert_eq!(error.map(|error| error.kind()), expected_error, "{line}");
    }
    assert!(!session.log().contains("sesame"), "{}", session.log());
    assert_eq!(vault.notes, notes);
}

#[test]
fn a_star_is_a_key_only_in_quotes() {
    let mut session = Session::new();
    session.game.scores.insert("*".into(), 1);
    session.says("set scores[\"*\"] 2; get scores.red; set scores[*] 9; get scores.red", "3\n9");
    assert!(session.game.scores.values().all(|score| *score == 9));
    session.refuses("set score scores[*]", "a single place");
}

#[test]
fn a_key_keeps_its_leading_zeros() {
    let mut session = Session::new();
    session.game.scores = [("010".into(), 1), ("10".into(), 2)].into();
    session.says("set scores[010] 5; get scores[10]; get scores.010; get bots[01].id", "2\n5\n2");
    session.says("get pair[01]", "true");
}

#[test]
fn a_missing_element_is_pointed_at() {
    let mut session = Session::new();
    let error = session.console.run(&mut session.game, "1 + bots[9].hp + 2").unwrap_err();
    assert_eq!(error.span(), Some(4..14));
}
