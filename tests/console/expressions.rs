//! Operators, functions and formats.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use convar::{Call, Command, Console, Inspect};

use crate::session::Session;

#[test]
fn expressions_follow_rust() {
    let mut session = Session::new();
    for (expression, value) in [
        ("2 + 3 * 4 ** 2 - 7 / 2", "46.5"),
        ("-2 ** 2", "-4"),
        ("2 ** 3 ** 2", "512"),
        ("2 ** -1", "0.5"),
        ("1 | 2 ^ 7 & 12 << 0", "7"),
        ("1 + 1 == 2 && !(3 < 2) || false", "true"),
        ("-7 % 3", "2"),
        ("-7.5 % 2", "0.5"),
        ("0xff &^ 0b11", "252"),
        ("!0", "-1"),
        ("18446744073709551615 - 1", "18446744073709551614"),
        ("-9223372036854775807 - 1", "-9223372036854775808"),
        ("18446744073709551614 / 2", "9223372036854775807"),
        ("9007199254740993 == 9007199254740992.0", "false"),
        ("1e3 + 1_000", "2000"),
        ("min(3, 1.5, 2) + max(bots[*].hp)", "31.5"),
        ("clamp(5, 0, 3) + abs(-2) + floor(2.7) + ceil(0.1) + round(-2.5)", "5"),
        ("sqrt(16) + sin(0) + cos(0) + lerp(10, 20, 0.25)", "17.5"),
        ("len(bots) + len(scores) + len(name) + len(lods)", "13"),
        ("sum(1, 2, hp) * 2", "206"),
        ("difficulty == normal && bots[0].mood != angry && order == attack", "true"),
        ("difficulty > easy", "true"),
        ("name == \"player\" && boss == none", "true"),
        ("player.pos + (1, 1)", "1 3"),
        ("timeout / 4", "7s 500ms"),
        ("timeout > 10s", "true"),
        ("bots[bots[0].id + 1].hp", "30"),
        ("boss != none && boss.hp > 0", "false"),
    ] {
        session.says(&format!("print {expression}"), value);
    }
}

#[test]
fn beside_an_f32_a_literal_is_one() {
    let mut session = Session::new();
    session.says(
        "speed 0.1; speed == 0.1; speed * 3; speed > 0.1; speed == 1 / 10",
        "true\n0.3\nfalse\ntrue",
    );
    session.says("speed 1; seed 16777217; seed *= speed", "seed = 16777217");
}

#[test]
fn bad_arithmetic_is_an_error() {
    let mut session = Session::new();
    for (expression, reason) in [
        ("1 / 0", "zero"),
        ("1.0 % 0", "zero"),
        ("18446744073709551615 + 1", "overflow"),
        ("2 ** 200", "overflow"),
        ("1 << 64", "overflow"),
        ("1e308 * 10", "overflow"),
        ("sqrt(-1)", "not a number"),
        ("1 && true", "true or false"),
        ("name * 2", "text"),
        ("1.5 & 1", "integers"),
        ("(1 + 2", "`)`"),
        ("1 +", "the end"),
        ("1 2", "operator"),
        ("sqr(4)", "sqrt"),
        ("clamp(1, 2)", "3 arguments"),
        ("gravty + 1", "did you mean gravity"),
        ("1.5 {:x}", "integer"),
        ("1 {:999999999}", "not a valid format"),
    ] {
        session.refuses(&format!("print {expression}"), reason);
    }
}

#[test]
fn ans_is_the_last_printed_value() {
    Session::new().says("print hp; ans * 2; score = ans + 1; ans", "100\n200\nscore = 201\n200");
}

#[test]
fn formats_agree_with_rust() {
    let mut session = Session::new();
    macro_rules! check {
        ($($value:literal $format:literal),+) => {$(
            session.says(concat!("print ", $value, " ", $format), &format!($format, $value));
        )+};
    }
    check!(1.2345 "{:.2}", 255 "{:#x}", 255 "{:#06X}", 5 "{:08b}", 8 "{:#o}", 1234.5 "{:e}", 7 "{:+}", 7 "{:*^6}", 7 "{:<3}", 2.5 "{:>8.3}", 7 "{}", -3.5 "{:07.2}");
    session.says("wind 1 2 3; print wind {:.1}; print name {:>8}", "1.0 2.0 3.0\n  player");
}

#[test]
fn min_and_max_take_all_elements_also_beside_another_star() {
    let mut session = Session::new();
    session.says("where bots[*].hp == max(bots[*].hp)", "bots[2].hp = 30");
    session.run("bots[*].hp -= min(bots[*].hp)");
    assert_eq!(session.game.bot_hps(), [0, 10, 20]);
    session.run("bots[*].hp = max(scores[*]) + max(bots[*].hp, 5)");
    assert_eq!(session.game.bot_hps(), [10, 15, 25]);
    session.says("where bots[*].id > 1 && bots[*].hp < max(bots[*].hp)", "bots[1].id = 2");
    session.run("rpin bots[*].hp min(bots[*].id)");
    assert_eq!(session.game.bot_hps(), [1, 1, 1]);
    session.refuses("max(wind, 2)", "single values, or one list");
}

#[test]
fn a_precision_cuts_only_text_short() {
    let mut session = Session::new();
    session.refuses("print 500ms {:.1}", "needs a number, not a duration");
    session.refuses("print true {:.1}", "needs a number, not a bool");
    session.says("print name {:.2}; print 500ms {:>6}", "pl\n 500ms");
    session.says("print motd {:.1}", "none");
}

#[test]
fn a_format_after_a_place_prints_it() {
    Session::new().says("name {:>7}; hp {:x}; get name", " player\n64\nplayer");
}

#[test]
fn a_reply_goes_into_a_string_as_it_is_spelt() {
    let mut session = Session::new();
    session.says(r#"name = echo("007"); echo("1.50") + sum(1, 1)"#, "name = 007\n3.5");
    session.refuses("print spawn + 1", "write spawn(…)");
}

#[test]
fn a_word_for_a_string_is_text_whatever_names_are_in_it() {
    let mut session = Session::new();
    for (text, stored) in [("seed-42", "seed-42"), ("maps/dock", "maps/dock"), ("(seed-42)", "-41")]
    {
        session.says(&format!("name = {text}"), &format!("name = {stored}"));
    }
}

#[test]
fn a_minimum_is_worked_out_once_for_each_list() {
    #[derive(Inspect)]
    struct League {
        teams: Vec<Vec<i32>>,
    }
    let (mut console, mut league) =
        (Console::new(), League { teams: vec![vec![3, 5, 4], vec![9, 7]] });
    let calls = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&calls);
    console.add_command(Command::new("one", move |_: &mut Call| {
        counter.fetch_add(1, Relaxed);
        1
    }));
    console.run(&mut league, "teams[*][*] -= min(teams[*][*] * one())").unwrap();
    assert_eq!((&league.teams, calls.swap(0, Relaxed)), (&vec![vec![0, 2, 1], vec![2, 0]], 2));

    for (team, other) in [(0, 1), (1, 0)] {
        console
            .run(&mut league, &format!("rpin teams[{team}][*] max(teams[{other}][*]) + min(one())"))
            .unwrap();
    }
    calls.store(0, Relaxed);
    console.tick(&mut league);
    assert_eq!((&league.teams, calls.load(Relaxed)), (&vec![vec![5; 3], vec![6; 2]], 2));
}

#[test]
fn a_fraction_moves_an_integer_toward_zero_and_no_further() {
    let mut session = Session::new();
    for (line, stored) in [
        ("seed 9223372036854775807; seed -= 0.5", "seed = 9223372036854775806"),
        ("seed 9007199254740993; seed += 0.5", "seed = 9007199254740993"),
        ("score -3; score += 0.5", "score = -2"),
        ("score -3; score -= 0.5", "score = -3"),
        ("score 100; score *= 0.29", "score = 29"),
        ("score -100; score += 0.29 * 100", "score = -71"),
        ("score 7; score *= 0.5", "score = 3"),
        ("score 5; score -= 0.1 + 0.2 - 0.3", "score = 5"),
        ("speed 0.53; score 100000; score *= speed", "score = 53000"),
    ] {
        session.says(line, stored);
    }
    session.refuses("seed 9007199254740993; seed *= 1.5", "too large to be combined exactly");
}

#[test]
fn every_constant_can_start_a_line() {
    Session::new().says("pi > 3; inf > 1; none == boss; -pi < 0", "true\ntrue\ntrue\ntrue");
}
