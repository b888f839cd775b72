//! `Settings` has all that `console_field!` has. `bake` edits a copy of this file.

use std::sync::Mutex;

use convar::types::Percent;
use convar::{Config, Flags, Inspect, Layer, Settings};

use crate::fixture::{Fixture, find_line, read_original, replace_once};

const THIS_FILE: &str = "tests/tuning/settings.rs";

#[derive(Inspect, Clone, Copy, Debug, PartialEq)]
enum Stance {
    Stand,
    Crouch,
}

#[derive(Inspect, Clone)]
struct Tuning {
    #[console(default = 8.0, range = 1.0..=50.0, name = "pace")]
    speed: f32,
    #[console(default = "Ada")]
    name: String,
    #[console(default = vec!["dust".into()])]
    maps: Vec<String>,
    #[console(default = 0.5, with = Percent, dev)]
    volume: f32,
    #[console(default = Stance::Stand)]
    stance: Stance,
    shotgun: Weapon,
    rifle: Weapon,
    #[console(default = Weapon { damage: 90, ..Weapon::default() }, dev)]
    cannon: Weapon,
    armor: Armor,
}

#[derive(Inspect, Clone)]
struct Weapon {
    #[console(default = 25)]
    damage: u32,
}

#[derive(Inspect, Clone)]
struct Armor {
    rating: u8,
    plates: [Plate; 2],
}

#[derive(Inspect, Clone)]
struct Plate {
    weight: f32,
}

impl Default for Armor {
    fn default() -> Self {
        Self { rating: 3, plates: [Plate { weight: 1.0 }, Plate { weight: 2.0 }] }
    }
}

/// Each call repeats one declaration, so the tests share the variables.
fn create_tuning() -> Settings<Tuning> {
    Settings::try_new("g", Tuning::default()).unwrap()
}

/// The part of this file before the tests, whose text they repeat.
fn split_declarations(text: &str) -> &str {
    text.split("\n#[test]").next().unwrap()
}

fn create_fixture() -> (Fixture, Settings<Tuning>) {
    let guard = convar::test_guard();
    let tuning = create_tuning();
    let _armor = Settings::new("literal", Armor { rating: 7, ..Armor::default() });
    drop(guard);
    let mut fixture =
        Fixture::with_files(&[(THIS_FILE, split_declarations(&read_original(THIS_FILE)))]);
    fixture.load(|config| config);
    (fixture, tuning)
}

#[test]
fn why_points_at_the_member() {
    let (mut fixture, tuning) = create_fixture();
    assert_eq!(
        (tuning.speed, &*tuning.name, tuning.cannon.damage, tuning.rifle.damage),
        (8.0, "Ada", 90, 25)
    );
    for (name, declaration) in
        [("g.pace", "speed: f32"), ("g.armor.plates.1.weight", "weight: f32")]
    {
        let line = find_line(&fixture.read(THIS_FILE), declaration);
        assert!(fixture.run(&format!("why {name}")).ends_with(&format!("settings.rs:{line}")));
    }
    for (name, is_dev) in [("g.volume", true), ("g.cannon.damage", true), ("g.rifle.damage", false)]
    {
        assert_eq!(convar::variable(name).unwrap().flags().contains(Flags::DEV), is_dev);
    }
}

#[test]
fn bake_writes_to_the_expression_that_supplies_the_member() {
    let (mut fixture, _) = create_fixture();
    let mut expected = fixture.read(THIS_FILE);
    for (statement, old, new) in [
        ("g.pace 12", "default = 8.0", "default = 12.0"),
        ("g.name Bob", "\"Ada\"", "\"Bob\""),
        ("g.maps a b", "\"dust\".into()", "\"a\".into(), \"b\".into()"),
        ("g.volume 25%", "default = 0.5", "default = 0.25"),
        ("g.stance crouch", "= Stance::Stand", "= Stance::Crouch"),
        ("g.cannon.damage 99", "damage: 90", "damage: 99"),
        ("g.shotgun.damage 30; g.rifle.damage 30", "default = 25", "default = 30"),
        ("g.armor.rating 4", "rating: 3", "rating: 4"),
        ("literal.rating 8", "rating: 7", "rating: 8"),
        ("g.armor.plates.1.weight 5; literal.plates.1.weight 5", "weight: 2.0", "weight: 5.0"),
    ] {
        fixture.run(statement);
        expected = replace_once(&expected, old, new);
    }
    let output = fixture.run("bake");
    assert_eq!(fixture.read(THIS_FILE), expected, "{output}");
    assert_eq!(fixture.run("diff"), "");
}

#[test]
fn a_default_that_two_members_share_is_not_baked_for_one() {
    let (mut fixture, _) = create_fixture();
    let before = fixture.read(THIS_FILE);
    let output = fixture.run("g.shotgun.damage 30; bake");
    assert!(output.contains("is also the default of g.rifle.damage"), "{output}");
    assert_eq!(fixture.read(THIS_FILE), before);
}

#[test]
fn an_edit_of_a_members_default_reaches_the_struct() {
    let (mut fixture, mut tuning) = create_fixture();
    fixture.load(Config::watch_source);
    fixture.edit(THIS_FILE, "default = 25", "default = 40");
    fixture.tick_until(|_| convar::get("g.rifle.damage").unwrap() == "40");
    tuning.refresh();
    assert_eq!((tuning.shotgun.damage, tuning.rifle.damage, tuning.cannon.damage), (40, 40, 90));
}

#[test]
fn a_handle_writes_each_layer() {
    let (_fixture, mut tuning) = create_fixture();
    let speed = tuning.get_handle(|tuning| &mut tuning.speed).unwrap();
    speed.set_default(2.0).unwrap();
    assert_eq!((speed.get(), speed.layer(), speed.name()), (2.0, Layer::Default, "g.pace"));
    speed.set(3.0).and(speed.set_transient(4.0)).unwrap();
    assert!(speed.set(99.0).unwrap_err().to_string().contains("range"));
    assert_eq!((speed.get(), speed.layer()), (4.0, Layer::Override));
    speed.clear_transient().unwrap();
    assert_eq!((speed.get(), speed.layer()), (3.0, Layer::User));
    speed.reset().unwrap();

    tuning.get_handle(|tuning| &mut tuning.volume).unwrap().set(0.1).unwrap();
    tuning.get_handle(|tuning| &mut tuning.rifle.damage).unwrap().set(1).unwrap();
    let stance = tuning.get_handle(|tuning| &mut tuning.stance).unwrap();
    stance.set(Stance::Crouch).unwrap();
    tuning.refresh();
    assert_eq!((tuning.speed, tuning.shotgun.damage, tuning.rifle.damage), (2.0, 25, 1));
    assert_eq!(
        (tuning.stance, stance.get(), &*convar::get("g.volume").unwrap()),
        (Stance::Crouch, Stance::Crouch, "10%")
    );
    assert!(
        tuning
            .get_handle(|tuning| &mut tuning.rifle)
            .is_err_and(|error| error.kind() == convar::ErrorKind::Missing)
    );
}

#[test]
fn on_change_works_on_a_member_a_group_and_the_struct() {
    static CALLS: Mutex<Vec<String>> = Mutex::new(Vec::new());
    fn log_call(text: String) {
        CALLS.lock().unwrap().push(text);
    }
    fn take_calls() -> Vec<String> {
        std::mem::take(&mut CALLS.lock().unwrap())
    }

    #[derive(Inspect, Clone, Default)]
    #[console(on_change = |video: &Video| log_call(format!("video {}", video.gamma)), step = 2)]
    struct Video {
        #[console(on_change = |gamma: &u8| assert_ne!(*gamma, 13, "unlucky"))]
        gamma: u8,
        #[console(on_change = |size: &Size| log_call(format!("size {}x{}", size.width, size.height)))]
        size: Size,
    }
    #[derive(Inspect, Clone, Default)]
    struct Size {
        width: u16,
        height: u16,
    }

    let mut fixture = Fixture::new();
    fixture.run("seta video.size.width 640");
    let _settings = [(); 2].map(|()| Settings::new("video", Video::default()));
    assert_eq!(take_calls(), ["video 0", "size 640x0"]);
    fixture.run("video.size.height 480; video.size.height 480; video.gamma 2");
    assert_eq!(take_calls(), ["video 0", "size 640x480", "video 2"]);
    fixture.assert_error("video.gamma 13", "unlucky");
    assert_eq!(fixture.run("get video.gamma"), "2");
}
