//! Freezes and watches, frame by frame.

use crate::game::{Bot, FOG, GRAVITY, LODS, Order, Pos, SCORE};
use crate::session::Session;

#[test]
fn a_freeze_overwrites_the_game_and_follows_the_console() {
    let mut session = Session::new();
    session.run("freeze score 50; freeze player.pos; freeze r.fog.r 1");
    SCORE.set(1).and(FOG.set(convar::Color::new(0.0, 0.0, 0.0, 0.0))).unwrap();
    session.game.player.pos.x = 9.0;
    session.tick();
    session.says("get score; get player.pos; get r.fog", "50\n{x: 0, y: 2}\n1 0 0 0");
    session.run("score 60; player.pos.x = 3");
    SCORE.set(1).unwrap();
    session.game.player.pos.x = 9.0;
    session.tick();
    session
        .says("unfreeze score r.fog; frozen; get score", "player.pos.x = 3\nplayer.pos.y = 2\n60");
    session.refuses("unfreeze score", "not frozen");
}

#[test]
fn a_refused_freeze_changes_nothing() {
    let mut session = Session::new();
    session.refuses("freeze gravity 500", "0..=100");
    session.refuses("freeze window", "no single value");
    session.refuses("freeze bots []", "no single value");
    session.refuses("rpin bots[*].hp bots[*].id * 40", "0..=100");
    session.refuses("begin; freeze gravity 5; commit", "transaction");
    session.says("frozen; diff", "");
    assert_eq!(session.game.bot_hps(), [10, 20, 30]);
}

#[test]
fn a_freezes_writes_are_neither_saved_nor_undone() {
    let mut session = Session::with_files(&[]);
    session.run("gravity 3; freeze gravity 50");
    session.tick();
    session.run("unfreeze all; writeconfig");
    assert_eq!((GRAVITY.get(), session.read("config.cfg")), (50.0, "seta gravity \"3\"\n".into()));
    session.run("undo");
    session.refuses("undo", "nothing");
}

#[test]
fn a_freeze_follows_its_element_and_ends_with_it() {
    let mut session = Session::new();
    session.run("freeze bots[2].hp 99; watch bots[2].hp");
    session.game.bots.reverse();
    session.game.bots.iter_mut().for_each(|bot| bot.hp = 1);
    session.tick();
    assert_eq!(
        (session.game.bot_hps(), session.watches()),
        (vec![99, 1, 1], vec!["bots[2].hp = 99".into()])
    );
    session.says("frozen", "bots[0].hp = 99");
    session.game.bots[0] = Bot::new(4);
    (0..2).for_each(|_| session.tick());
    assert_eq!(
        (session.game.bot_hps(), session.watches()),
        (vec![40, 1, 1], vec!["bots[2].hp = (missing)".into()])
    );
    assert_eq!(session.log().matches("no longer frozen").count(), 1);
}

#[test]
fn many_freezes_survive_shuffles() {
    let mut session = Session::new();
    session.game.bots = (0..500).map(Bot::new).collect();
    session.run("freeze bots[*].hp");
    for round in 1..5 {
        session.game.bots.sort_by_key(|bot| bot.id * 37 * round % 101);
        session.game.bots.pop();
        session.game.bots.iter_mut().for_each(|bot| bot.hp = 1);
        session.tick();
        assert!(session.game.bots.iter().all(|bot| bot.hp == Bot::new(bot.id).hp));
    }
    assert_eq!(session.console.freezes().count(), 496);
}

#[test]
fn a_freeze_in_a_slot_map_never_lands_on_the_slots_next_tenant() {
    let mut session = Session::new();
    let key = session.game.arena.insert(Pos::default());
    session.says("freeze arena[1].x 5; get arena.1v1.x; set arena.1v1.x 6", "5");
    session.tick();
    assert_eq!(session.game.arena.remove(key).unwrap().x, 6.0);
    session.game.arena.insert(Pos::default());
    session.tick();
    session.says("get arena[1].x; frozen", "0");
}

#[test]
fn a_freeze_sleeps_while_its_target_is_absent() {
    let mut session = Session::new();
    session.run("boss = bots[0]; freeze boss.hp 7; freeze scores.red; freeze order.target; destroy boss; destroy scores.red; order idle");
    session.tick();
    assert_eq!(session.run("frozen").matches("dormant").count(), 3);
    (session.game.boss, session.game.order) =
        (Some(Box::new(Bot::new(5))), Order::Attack { target: 9 });
    session.game.scores.insert("red".into(), 0);
    session.tick();
    session.says(
        "get boss.hp; get scores.red; get order.target; destroy boss; unfreeze boss.hp",
        "7\n3\n2",
    );
    assert_eq!(session.console.freezes().count(), 2);
}

#[test]
fn rpin_follows_an_expression() {
    let mut session = Session::new();
    session.run(
        "rpin score hp * 2; rpin trail[0] player.pos + 1; rpin bots[*].hp bots[*].id + score % 7",
    );
    (session.game.player.hp, session.game.player.pos.x) = (5, 10.0);
    session.tick();
    session.says("get score; get trail[0]; get bots[2].hp", "10\n{x: 11, y: 3}\n6");
    session.refuses("rpin gravity hp * 100", "0..=100");
}

#[test]
fn watches_show_values_and_keep_a_short_history() {
    let mut session = Session::new();
    session.run("watch hp; watch hp / 8 {:.1}; watch boss.hp; flatwatch player.pos; watch difficulty; watch hp");
    for _ in 0..300 {
        session.game.player.hp -= 1;
        session.tick();
    }
    assert_eq!(
        session.watches(),
        [
            "hp = -200",
            "hp / 8 = -25.0",
            "boss.hp = (missing)",
            "player.pos.x = 0",
            "player.pos.y = 2",
            "difficulty = normal"
        ]
    );
    let history = session.console.watches()[0].history();
    assert_eq!((history.len(), history.last()), (240, Some(-200.0)));
    session.says("unwatch hp/8; unwatch player.pos boss.hp HP; watch", "difficulty = normal");
    session.refuses("unwatch hp", "not watched");
    session.refuses("watch gravty", "gravity");
}

#[test]
fn destroying_an_element_ends_its_freeze_though_another_has_its_id() {
    let mut session = Session::new();
    session.game.bots.extend([Bot::new(1), Bot::new(2)]);
    session.run("freeze bots[3].hp 99; freeze bots[4].hp 98; destroy bots[3]");
    session.tick();
    session.says("frozen", "bots[3].hp = 98");
    assert_eq!(session.game.bot_hps(), [10, 20, 30, 98]);
}

#[test]
fn all_frozen_elements_of_a_list_variable_come_back_in_one_write() {
    let mut session = Session::new();
    LODS.set((0..500).collect()).unwrap();
    session.run("freeze lods[*]");
    LODS.set(vec![7; 400]).unwrap();
    let before = LODS.changes();
    session.tick();
    assert_eq!((LODS.get(), LODS.changes() - before), ((0..400).collect(), 1));
    assert_eq!(session.console.freezes().filter(|line| line.ends_with("(dormant)")).count(), 100);
}
