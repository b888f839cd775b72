//! Wildcards, streamed JSON and `Settings::refresh`, where they take one pass instead of many.

use std::cell::RefCell;
use std::rc::Rc;

use convar::{Config, Console, ErrorKind, Inspect, Settings};

#[derive(Inspect, Clone, Debug, Default, PartialEq)]
struct Game {
    units: Vec<Unit>,
    limit: i32,
}

#[derive(Inspect, Clone, Debug, Default, PartialEq)]
struct Unit {
    #[console(id)]
    id: u32,
    #[console(range = 0..=100)]
    health: i32,
    speed: f32,
    name: String,
    shield: Option<i32>,
    order: Order,
}

#[derive(Inspect, Clone, Debug, Default, PartialEq)]
enum Order {
    #[default]
    Idle,
    Move {
        distance: i32,
    },
    Attack {
        target: u32,
        distance: f32,
    },
}

fn create_game(unit_count: u32) -> Game {
    let create_unit = |id: u32| Unit {
        id,
        health: (id % 50) as i32,
        speed: id as f32 / 4.0,
        name: format!("unit {id}"),
        shield: id.is_multiple_of(2).then_some(5),
        order: match id % 3 {
            0 => Order::Idle,
            1 => Order::Move { distance: 7 },
            _ => Order::Attack { target: 1, distance: 0.5 },
        },
    };
    Game { units: (0..unit_count).map(create_unit).collect(), limit: 3 }
}

#[test]
fn a_wildcard_lists_its_first_matches_and_a_count() {
    let (mut console, mut game) = (Console::new(), create_game(100));
    let reply = console.run(&mut game, "units[*].health += 1").unwrap();
    assert_eq!((reply.lines().count(), reply.lines().last()), (21, Some("and 80 more")));
    assert_eq!(game.units[99].health, 50);
}

#[test]
fn a_list_with_a_validator_or_a_setter_sees_each_write() {
    #[derive(Inspect)]
    struct Guarded {
        #[console(validate = |units: &Vec<Unit>| units.iter().all(|unit| unit.id < 4).then_some(()).ok_or("an id is too large"))]
        units: Vec<Unit>,
        #[console(cheat, set = Self::set_bosses)]
        bosses: Vec<Unit>,
        setter_call_count: u32,
    }
    impl Guarded {
        fn set_bosses(&mut self, bosses: Vec<Unit>) {
            (self.bosses, self.setter_call_count) = (bosses, self.setter_call_count + 1);
        }
    }
    let (units, mut console) = (create_game(4).units, Console::new());
    let mut game = Guarded { units: units.clone(), bosses: units.clone(), setter_call_count: 0 };
    let mut get_error_kind = |line| console.run(&mut game, line).unwrap_err().kind();
    assert_eq!(get_error_kind("units[*].id += 1"), ErrorKind::Value);
    assert_eq!(get_error_kind("bosses[*].health = 1"), ErrorKind::Denied);
    assert_eq!((game.units, game.setter_call_count), (units, 0));
}

#[test]
fn undo_restores_an_object_that_a_list_has_twice() {
    #[derive(Inspect)]
    struct Counter {
        total: i128,
    }
    #[derive(Inspect)]
    struct Counters {
        all: Vec<Rc<RefCell<Counter>>>,
    }
    let shared = Rc::new(RefCell::new(Counter { total: 1 }));
    let (mut game, mut console) =
        (Counters { all: vec![shared.clone(), shared.clone()] }, Console::new());
    console.run(&mut game, "all[*].total -= 2").unwrap();
    assert_eq!(shared.borrow().total, -3);
    console.run(&mut game, "undo").unwrap();
    assert_eq!(shared.borrow().total, 1);
}

/// An open transaction makes each match a write of its own, which is the reference here.
#[test]
fn one_traversal_agrees_with_a_write_to_each_match() {
    let lines = [
        ("units[*].health += 2", None),
        ("units[*].health += 80", Some(ErrorKind::Value)),
        ("units[*].speed = units[*].health / 8 + limit", None),
        ("units[*].name += \"!\"", None),
        ("units[*].id += 1000", None),
        ("set units[*].shield 9", None),
        ("units[*].order.distance += 1", None),
        ("units[*].order.attack.target = units[*].id", None),
        ("units[*].health = units[*].order.distance", Some(ErrorKind::Missing)),
        ("units[*].missing = 1", Some(ErrorKind::UnknownName)),
    ];
    for (line, expected_error) in lines {
        let (mut console, mut game, mut expected) =
            (Console::new(), create_game(30), create_game(30));
        let reference = Console::new().run(&mut expected, &format!("begin; {line}; commit"));
        let result = console.run(&mut game, line);
        assert_eq!(result.as_ref().err().map(|error| error.kind()), expected_error, "{line}");
        assert_eq!((result.ok(), &game), (reference.ok(), &expected), "{line}");
        if expected_error.is_none() {
            assert_ne!(game, create_game(30), "{line}");
            game.units.reverse();
            console.run(&mut game, "undo").unwrap();
            game.units.reverse();
        }
        assert_eq!(game, create_game(30), "{line}");
    }
}

#[test]
fn where_skips_the_elements_that_lack_an_operand() {
    let (mut console, mut game) = (Console::new(), create_game(8));
    let mut search = |query| console.search(&mut game, query).unwrap().0;
    assert_eq!(search("units[*].health < limit - 1"), ["units[0].health", "units[1].health"]);
    assert_eq!(
        search("units[*].order.distance < 1"),
        ["units[2].order.distance", "units[5].order.distance"]
    );
    assert_eq!(
        search("units[*].id == 3 || units[*].order.distance > 6 && units[*].id > 4"),
        ["units[3].id", "units[7].id"]
    );
    assert_eq!(search("units[*].name == \"unit 6\""), ["units[6].name"]);
}

#[test]
fn a_syntax_error_late_in_a_json_file_changes_nothing() {
    let (mut console, mut game, directory) =
        (Console::new(), create_game(30), tempfile::tempdir().unwrap());
    assert!(console.load(&mut game, Config::in_folder(directory.path())).is_empty());
    console.run(&mut game, "save units units; units[*].health += 1; destroy units[4]").unwrap();
    let (expected, path) = (game.clone(), directory.path().join("units.json"));
    let text = std::fs::read_to_string(&path).unwrap();
    for damaged_text in
        [text[..text.len() - 20].to_owned(), format!("{text} 1"), text.replacen("},\n", "}\n", 9)]
    {
        std::fs::write(&path, damaged_text).unwrap();
        let error = console.run(&mut game, "load units units").unwrap_err();
        assert!(error.message().contains("not valid JSON"), "{error}");
        assert_eq!(game, expected);
    }
    std::fs::write(&path, format!("[{}1 2]", "0,".repeat(50))).unwrap();
    let error = console.run(&mut game, "load units units").unwrap_err().to_string();
    assert!(error.starts_with("units.json: line 1, column 10"), "{error}");
    std::fs::write(&path, format!("// saved\n{}", text.replace("\n]", ",\n]"))).unwrap();
    console.run(&mut game, "load units units").unwrap();
    assert_eq!(game, create_game(30));
}

#[test]
fn refresh_finds_each_changed_leaf_of_a_large_struct() {
    #[derive(Inspect, Clone)]
    struct Tuning {
        rows: Vec<Row>,
    }
    #[derive(Inspect, Clone, Default)]
    struct Row {
        left: i32,
        right: i32,
    }
    let create_settings = || Settings::new("large", Tuning { rows: vec![Row::default(); 71] });
    let (mut first, mut second) = (create_settings(), create_settings());
    for index in 0..71 {
        convar::set(&format!("large.rows.{index}.right"), "7").unwrap();
        for settings in [&mut first, &mut second] {
            assert_eq!(
                (settings.refresh(), settings.rows[index].right, settings.refresh()),
                (true, 7, false)
            );
        }
    }
}
