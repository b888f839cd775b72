use bevy::prelude::*;

use crate::game::{Game, Health, Score};

#[test]
fn a_resource_goes_by_its_type_name_in_any_case() {
    let mut game = Game::new();
    game.line("Score.points = 3; score.POINTS *= 2");
    assert_eq!((game.points(), game.line("get Score").as_str()), (6, "{points: 6}"));
    assert!(game.refusal("Score.pionts 1").contains("points"));
    assert!(game.refusal("Scoer.points 1").contains("Scoer"));
}

#[test]
fn generic_types_and_namesakes_have_names_of_one_word() {
    #[derive(Resource, Reflect)]
    #[type_path = "other"]
    struct Score(u8);

    let mut game = Game::new();
    game.register_type::<Score>().register_type::<Time<Virtual>>().insert_resource(Score(9));
    game.line("Time_Virtual.context.paused true");
    assert!(game.world().resource::<Time<Virtual>>().is_paused());
    assert_eq!(game.line("get other_Score.0; get app_game_Score.points"), "9\n0");
}

#[test]
fn an_entity_goes_by_name_id_or_index() {
    let mut game = Game::new();
    let boss = game.spawn("Big Boss", 1);
    game.line(r#"entities["big boss"].Health.current += 1"#);
    game.line(&format!("entities.{boss}.Health.current += 10"));
    game.line(&format!("entities[{}].health.current += 100", boss.index_u32()));
    assert_eq!(game.health(boss), 112);
    for key in ["nobody", "99999", "4294967295", &format!("{}v7", boss.index_u32())] {
        assert!(game.refusal(&format!("get entities.{key}.Health")).contains("no such entity"));
    }
}

#[test]
fn a_shared_name_is_refused_and_its_bearers_are_listed_by_id() {
    let mut game = Game::new();
    let [first, second, _] =
        [("bot", 1), ("bot", 2), ("ada", 3)].map(|(name, hp)| game.spawn(name, hp));
    assert!(game.refusal("entities.bot.Health.current 0").contains("2 entities"));
    let found = game.line("where entities[*].Health.current > 0");
    for key in [first.to_string(), second.to_string(), "ada".into()] {
        assert!(found.contains(&format!("entities.{key}.Health.current")), "{found}");
    }
}

#[test]
fn a_star_covers_the_entities_with_the_component_all_or_nothing() {
    let mut game = Game::new();
    let (ada, bob) = (game.spawn("ada", 1), game.spawn("bob", i32::MAX - 1));
    game.world_mut().spawn(Name::new("rock"));
    game.line("entities[*].Health.current += 1");
    game.refusal("entities[*].Health.current += 1");
    assert_eq!((game.health(ada), game.health(bob)), (2, i32::MAX));
    game.line("undo");
    assert_eq!(game.health(ada), 1);
}

#[test]
fn only_writes_that_change_something_trigger_change_detection() {
    #[derive(Resource, Default)]
    struct Seen(usize, bool);

    let mut game = Game::new();
    game.spawn("ada", 1);
    game.spawn("bob", 1);
    game.init_resource::<Seen>().add_systems(
        PostUpdate,
        |changed: Query<(), Changed<Health>>, score: Res<Score>, mut seen: ResMut<Seen>| {
            *seen = Seen(changed.iter().count(), score.is_changed());
        },
    );
    game.update();
    for (line, expected) in [
        ("get entities; get Score; watch entities.ada.Health.current; where current", (0, false)),
        ("entities.ada.Health.current 5", (1, false)),
        ("Score.points 5", (0, true)),
        ("Score.points -1; entities.ada.Health.current many", (0, false)),
        ("freeze entities[*].Health.current", (0, false)),
    ] {
        let _ = convar_bevy::ConsoleWorldExt::run_console(game.world_mut(), line);
        game.update();
        let seen = game.world().resource::<Seen>();
        assert_eq!((seen.0, seen.1), expected, "{line}");
    }
}

#[test]
fn a_freeze_ends_with_its_entity_and_spares_the_heir_to_its_name() {
    let mut game = Game::new();
    let ada = game.spawn("ada", 1);
    game.line("freeze entities.ada.Health.current 100; watch entities.ada.Health.current");
    game.world_mut().entity_mut(ada).insert((Name::new("renamed"), Health { current: 0 }));
    game.update();
    assert_eq!(game.health(ada), 100);
    game.world_mut().despawn(ada);
    let heir = game.spawn("ada", 7);
    game.update();
    game.update();
    assert_eq!((game.health(heir), game.line("frozen").as_str()), (7, ""));
    assert_eq!(game.log().matches("no longer frozen").count(), 1);
    assert!(game.line("watch").contains("missing"));
}

#[test]
fn a_freeze_sleeps_while_its_component_or_resource_is_removed() {
    let mut game = Game::new();
    let ada = game.spawn("ada", 1);
    game.line("freeze entities.ada.Health.current 100; freeze Score.points 5");
    game.world_mut().entity_mut(ada).remove::<Health>();
    game.world_mut().remove_resource::<Score>();
    game.update();
    assert_eq!(game.line("frozen").matches("dormant").count(), 2);
    game.world_mut().entity_mut(ada).insert(Health { current: 0 });
    game.init_resource::<Score>().update();
    assert_eq!((game.health(ada), game.points()), (100, 5));
}

#[test]
fn all_spellings_of_a_place_share_its_freeze() {
    let mut game = Game::new();
    let ada = game.spawn("ada", 1);
    game.line("freeze entities.ada.Health.current 100");
    game.line(&format!("entities.{ada}.health.CURRENT 50"));
    game.update();
    assert_eq!(game.health(ada), 50);
    assert_eq!(game.line("unfreeze entities[*].HEALTH; frozen"), "");
}

#[test]
fn an_immutable_component_is_read_only() {
    #[derive(Component, Reflect)]
    #[component(immutable)]
    struct Team(u8);

    let mut game = Game::new();
    game.register_type::<Team>().world_mut().spawn((Name::new("ada"), Team(2)));
    assert!(game.refusal("entities.ada.Team.0 = 3").contains("read-only"));
    assert_eq!(game.line("get entities.ada.Team.0"), "2");
}

#[test]
fn completion_offers_resources_names_and_components() {
    use convar_bevy::ConsoleWorldExt;

    let mut game = Game::new();
    game.spawn("ada", 1);
    for (line, word) in [
        ("get Sco", "Score"),
        ("get entities.a", "entities.ada"),
        ("get entities.ada.H", "entities.ada.Health"),
    ] {
        let complete = game
            .world_mut()
            .with_console(|console, state| console.complete(state, line, line.len()));
        assert_eq!(complete.unwrap()[0].word, word);
    }
}
