//! What inspectors and engine adapters need from the public API.

use convar::{Console, Inspect, console_field, test_guard};

console_field! {
    #[console(with = convar::types::Percent)]
    static VOLUME: f32 = 0.5;
    #[console(latch)]
    static RESOLUTION: [u32; 2] = [640, 480];
    #[console(secret)]
    static PIN_CODE: u32 = 1234;
}

#[derive(Inspect)]
struct Game {
    hps: Vec<i32>,
    started: std::time::Instant,
}

fn game() -> Game {
    Game { hps: vec![5, 50, 7], started: std::time::Instant::now() }
}

#[test]
fn a_view_has_the_number_that_an_editor_starts_from() {
    let (_guard, mut console, game) = (test_guard(), Console::new(), game());
    console.run(&mut (), "resolution.x 800").unwrap();
    let view = |path| console.view(&game, path).unwrap();
    let number = |path| view(path).number.map(|number| number.to_f64());
    assert_eq!((number("volume"), number("pin_code")), (Some(50.0), None));
    assert_eq!(number("resolution.x"), Some(800.0));
    assert_eq!(view("resolution.x").pending.as_deref(), Some("800"));
    assert_eq!(view("resolution.y").pending, None);
    assert!(view("started").is_opaque && !view("hps").is_opaque);
}

#[test]
fn a_quiet_run_logs_neither_replies_nor_errors() {
    let (_guard, mut console) = (test_guard(), Console::new());
    assert_eq!(console.run_quietly(&mut (), "echo hello").unwrap(), "hello");
    assert_eq!(
        console.run_quietly(&mut (), "volume loud").unwrap_err().kind(),
        convar::ErrorKind::Value
    );
    assert_eq!(console.log().len(), 0);
    console.run(&mut (), "echo hello").unwrap();
    assert_eq!(console.log().len(), 1);
}

#[test]
fn the_undo_revision_changes_only_with_the_undo_list() {
    let (_guard, mut console) = (test_guard(), Console::new());
    let mut changes = |line| {
        let before = console.undo_revision();
        let _ = console.run(&mut (), line);
        console.undo_revision() != before
    };
    assert!(changes("volume 10") && changes("undo") && changes("redo"));
    assert!(!changes("get volume") && !changes("volume loud") && !changes("begin; volume 20"));
}

#[test]
fn a_search_gives_paths() {
    let (_guard, mut console) = (test_guard(), Console::new());
    let (paths, is_complete) = console.search(&mut game(), "hps[*] < 10").unwrap();
    assert_eq!((paths, is_complete), (vec!["hps[0]".to_owned(), "hps[2]".to_owned()], true));
    assert_eq!(console.search(&mut game(), "start").unwrap().0, ["started"]);
    assert_eq!(
        console.search(&mut game(), "hps[*] <").unwrap_err().kind(),
        convar::ErrorKind::Syntax
    );
}

#[test]
fn the_variable_count_follows_declarations() {
    let (_guard, before) = (test_guard(), convar::variable_count());
    convar::declare("late_arrival", 1).unwrap();
    assert_eq!(convar::variable_count(), before + 1);
}

#[test]
fn a_prompt_can_mask_its_line() {
    assert_eq!(convar::mask_secrets("set pin_code 4321"), "set pin_code ****");
    assert_eq!(convar::mask_secrets("set volume 4321"), "set volume 4321");
}

struct Weather(u32);

impl Inspect for Weather {
    fn walk(&self, walk: &mut convar::inspect::Walk) -> convar::Result<()> {
        use convar::{Choice, FieldData};
        walk.set_field(&FieldData::Choices(&[Choice { name: "rain", value: 1 }]));
        self.0.walk(walk)
    }
}

#[test]
fn an_adapter_can_name_choices() {
    assert_eq!(Console::new().view(&Weather(1), "").unwrap().value, "rain");
}

/// One number that answers to any name.
struct Nicknamed(i32);

impl Nicknamed {
    fn enter(walk: &mut convar::inspect::Walk) {
        if let Some(name) = walk.peek().map(|step| step.text().into_owned()) {
            walk.advance_as(convar::inspect::Step::identified_key(&name, 7, ()));
        }
    }
}

impl Inspect for Nicknamed {
    fn walk(&self, walk: &mut convar::inspect::Walk) -> convar::Result<()> {
        Self::enter(walk);
        self.0.walk(walk)
    }

    fn walk_mut(&mut self, walk: &mut convar::inspect::Walk) -> convar::Result<()> {
        Self::enter(walk);
        self.0.walk_mut(walk)
    }
}

#[test]
fn keys_with_one_identity_are_one_place() {
    let (_guard, mut console, mut state) = (test_guard(), Console::new(), Nicknamed(0));
    console.run(&mut state, "freeze robert 1; set bob 2").unwrap();
    console.tick(&mut state);
    assert_eq!(state.0, 2);
    console.run(&mut state, "unfreeze bob").unwrap();
    assert_eq!(console.freezes().count(), 0);
}

#[derive(Debug, PartialEq, Inspect)]
enum Stance {
    Prone = -1,
    #[console(alias = "up")]
    Standing = 7,
}

#[derive(Inspect)]
struct Squad {
    leader: Stance,
    #[console(with = convar::types::Hex)]
    others: Vec<Stance>,
}

#[test]
fn an_inspected_enum_shows_its_own_name_as_its_type() {
    let (_guard, mut console) = (test_guard(), Console::new());
    let mut squad = Squad { leader: Stance::Prone, others: vec![Stance::Standing] };
    assert_eq!(console.view(&squad, "leader").unwrap().type_name, "Stance");
    for line in ["leader", "help leader", "others[0]", "get leader.x"] {
        let said = console.run(&mut squad, line).unwrap_or_else(|error| error.to_string());
        assert!(said.contains("Stance") && !said.contains("i64"), "{line}: {said}");
    }
}

#[test]
fn an_inspected_enum_takes_names_aliases_and_discriminants() {
    let (_guard, mut console) = (test_guard(), Console::new());
    let mut squad = Squad { leader: Stance::Prone, others: Vec::new() };
    console.run(&mut squad, "set others up -1 7; toggle leader").unwrap();
    assert_eq!(squad.others, [Stance::Standing, Stance::Prone, Stance::Standing]);
    assert_eq!(console.run(&mut squad, "leader == others[0]").unwrap(), "true");
    assert_eq!(console.run(&mut squad, "leader 0").unwrap_err().kind(), convar::ErrorKind::Value);
}
