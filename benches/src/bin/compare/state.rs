//! Rows on a large game state: wildcards, searches, snapshots, JSON and watches.

use std::fmt::Write;
use std::hint::black_box;

use bevy_reflect::{GetPath, ParsedPath, PartialReflect, Reflect};
use convar::{Config, Console};
use convar_benches::{Game, Player};

use crate::table::{Row, Table, Times, measure};

const PLAYER_COUNT: usize = 20_000;

fn create_games(player_count: usize) -> [Game; 2] {
    [(); 2].map(|()| Game::with_random_players(player_count, 1))
}

fn parse_path(path: &str) -> ParsedPath {
    ParsedPath::parse(path).unwrap()
}

fn get_member<'p, T: Reflect>(player: &'p Player, path: &ParsedPath) -> &'p T {
    player.path(path).unwrap()
}

pub fn compare_wildcard_writes(table: &mut Table) {
    let row = Row("`players[*].health += 1`, 20,000 elements", "`bevy_reflect`", 2.0);
    let inputs: [fn() -> Times; 3] = [
        || measure_write("health", "+= 1", |_, health: i32| health + 1),
        || measure_write("weapon.range", "= 2.5", |_, _: f32| 2.5),
        || {
            let health = parse_path("health");
            let compute = |player: &Player, _: i32| get_member::<i32>(player, &health) - 1;
            measure_write("armor", "= players[*].health - 1", compute)
        },
    ];
    table.compare_each(row, inputs, |measure_input| measure_input());
}

/// The peer keeps each old value in a box, as it would need to for undo.
fn measure_write<T: Reflect + Copy>(
    member: &str,
    assignment: &str,
    compute: impl Fn(&Player, T) -> T,
) -> Times {
    let ([mut ours, mut theirs], mut console) = (create_games(PLAYER_COUNT), Console::new());
    let (line, path) = (format!("players[*].{member} {assignment}"), parse_path(member));
    let write = |player: &mut Player| -> Box<dyn PartialReflect> {
        let old = *get_member::<T>(player, &path);
        *player.path_mut(&path).unwrap() = compute(player, old);
        Box::new(old)
    };
    measure(
        1,
        || drop(console.run(&mut ours, &line).unwrap()),
        || drop(black_box(theirs.players.iter_mut().map(write).collect::<Vec<_>>())),
    )
}

pub fn compare_searches(table: &mut Table) {
    let [health, armor, range] = ["health", "armor", "weapon.range"].map(parse_path);
    type Predicate<'a> = &'a dyn Fn(&Player) -> bool;
    let inputs: [(&str, Predicate); 3] = [
        ("players[*].health < 0", &|player| *get_member::<i32>(player, &health) < 0),
        ("players[*].weapon.range > 99.9", &|player| *get_member::<f32>(player, &range) > 99.9),
        ("players[*].health + players[*].armor < 4", &|player| {
            get_member::<i32>(player, &health) + get_member::<i32>(player, &armor) < 4
        }),
    ];
    let row = Row("`where players[*].health < 0`, 20,000 elements", "`bevy_reflect`", 1.0);
    table.compare_each(row, inputs, |(condition, is_match)| {
        let ([mut ours, theirs], mut console) = (create_games(PLAYER_COUNT), Console::new());
        let line = format!("where {condition}");
        let count_matches = || theirs.players.iter().filter(|player| is_match(player)).count();
        assert_eq!(console.run(&mut ours, &line).unwrap().lines().count(), count_matches());
        measure(1, || drop(console.run(&mut ours, &line)), || _ = black_box(count_matches()))
    });
}

pub fn compare_snapshots(table: &mut Table) {
    let row = Row("`snapshot`, for each element", "`bevy_reflect`", 2.0);
    table.compare_each(row, [5_000, PLAYER_COUNT, 50_000], |player_count| {
        let ([mut ours, theirs], mut console) = (create_games(player_count), Console::new());
        measure(
            player_count,
            || drop(console.run(&mut ours, "snapshot before").unwrap()),
            || drop(black_box(theirs.to_dynamic())),
        )
    });
}

pub fn compare_json(table: &mut Table) {
    let (directory, mut console) = (tempfile::tempdir().unwrap(), Console::new());
    assert!(console.load(&mut (), Config::in_folder(directory.path())).is_empty());
    let write_file = |name: &str, game: &Game| {
        let text = serde_json::to_string_pretty(&game.players).unwrap();
        let mut file = std::fs::File::create(directory.path().join(name)).unwrap();
        std::io::Write::write_all(&mut file, text.as_bytes())
            .and_then(|()| file.sync_all())
            .unwrap();
    };
    let player_counts = [2_000, PLAYER_COUNT, 50_000];
    table.compare_each(
        Row("`save` as JSON, for each element", "`serde_json`", 0.5),
        player_counts,
        |player_count| {
            let [mut ours, mut theirs] = create_games(player_count);
            // An unchanged file would not be written again.
            let save = || {
                ours.players[0].health += 1;
                console.run(&mut ours, "save players ours.json").unwrap();
            };
            measure(player_count, save, || {
                theirs.players[0].health += 1;
                write_file("theirs.json", &theirs);
            })
        },
    );
    table.compare_each(
        Row("`load` of JSON, for each element", "`serde_json`", 0.5),
        player_counts,
        |player_count| {
            // The files take turns, so every load changes every value.
            let names = ["first.json", "second.json"];
            names.iter().zip(1..).for_each(|(name, seed)| {
                write_file(name, &Game::with_random_players(player_count, seed))
            });
            let [mut ours, mut theirs] = create_games(player_count);
            let load_peer = |name| {
                let text = std::fs::read_to_string(directory.path().join(name)).unwrap();
                serde_json::from_str(&text).unwrap()
            };
            measure(
                2 * player_count,
                || {
                    names.iter().for_each(|name| {
                        drop(console.run(&mut ours, &format!("load players {name}")).unwrap())
                    })
                },
                || names.into_iter().for_each(|name| theirs.players = load_peer(name)),
            )
        },
    );
}

pub fn compare_watches(table: &mut Table) {
    let row = Row("`tick` with 500 changing watches", "`bevy_reflect`", 2.0);
    let inputs: [fn() -> Times; 3] = [
        || measure_watches::<i32>("health", |player| player.health += 1),
        || measure_watches::<f32>("weapon.range", |player| player.weapon.range += 0.37),
        || measure_watches::<u32>("weapon.ammo", |player| player.weapon.ammo ^= 21),
    ];
    table.compare_each(row, inputs, |measure_input| measure_input());
}

fn measure_watches<T: Reflect + std::fmt::Display>(member: &str, update: fn(&mut Player)) -> Times {
    let ([mut ours, mut theirs], mut console) = (create_games(500), Console::new());
    let mut watches = Vec::new();
    for path in (0..500).map(|index| format!("players[{index}].{member}")) {
        console.run(&mut ours, &format!("watch {path}")).unwrap();
        watches.push((parse_path(&path), String::new()));
    }
    let tick = || {
        ours.players.iter_mut().for_each(update);
        console.tick(&mut ours);
    };
    measure(1, tick, || {
        theirs.players.iter_mut().for_each(update);
        for (path, text) in &mut watches {
            text.clear();
            write!(text, "{}", theirs.path::<T>(&*path).unwrap()).unwrap();
        }
    })
}
