//! Editor hints, and completion from the game's state.

use convar::{Number, Roots};
use serde_json::json;

use crate::fixture::Fixture;
use crate::game::*;
use crate::player_file::Format;

#[test]
fn hints_are_on_the_handle_and_in_the_schema() {
    let mut fixture = Fixture::new(Format::Cfg);
    assert_eq!((SHADOWS.label(), SHADOWS.step()), (Some("Shadow detail"), None));
    assert_eq!(
        (DRAW_DISTANCE.step(), DRAW_DISTANCE.is_logarithmic()),
        (Some(Number::Int(10)), true)
    );
    let schema: serde_json::Value = serde_json::from_str(&fixture.run("schema")).unwrap();
    let get_hints = |name: &str| {
        let mut variables = schema["variables"].as_array().unwrap().iter();
        let variable = variables.find(|variable| variable["name"] == name).unwrap();
        json!(["label", "step", "logarithmic", "latch_group"].map(|key| &variable[key]))
    };
    assert_eq!(get_hints("shadows"), json!(["Shadow detail", null, false, null]));
    assert_eq!(get_hints("draw_distance"), json!([null, 10, true, null]));
    assert_eq!(get_hints("video_mode"), json!([null, null, false, "video"]));
}

#[test]
fn member_inherits_a_step_but_not_a_label() {
    let fixture = Fixture::new(Format::Cfg);
    let hints = ["camera", "camera.zoom", "camera.height", "shadows"].map(|path| {
        let view = fixture.console.view(&fixture.world, path).unwrap();
        (view.label, view.step.map(Number::to_f64), view.is_logarithmic)
    });
    let step = Some(0.5);
    assert_eq!(
        hints,
        [
            (Some("Camera"), step, false),
            (Some("Zoom"), step, true),
            (None, step, false),
            (Some("Shadow detail"), None, false)
        ]
    );
}

#[test]
fn prompt_shows_the_hints() {
    let mut fixture = Fixture::new(Format::Cfg);
    assert!(fixture.run("draw_distance").contains("step 10, logarithmic"));
    assert_eq!(fixture.console.complete(&(), "shado", 5)[0].help, "Shadow detail");
}

#[test]
fn completion_offers_candidates_from_the_state() {
    let mut fixture = Fixture::new(Format::Cfg);
    fixture.world.maps = ["dust", "de train; quit", "nuke"].map(String::from).into();
    let roots = Roots::new().with("world", &mut fixture.world);
    let complete = |line: &str| -> Vec<_> {
        let candidates = fixture.console.complete(&roots, line, line.len()).into_iter();
        candidates
            .map(|candidate| format!("{}{candidate}", &line[..candidate.span.start]))
            .collect()
    };
    assert_eq!(complete("next_map d"), ["next_map dust", "next_map \"de train; quit\""]);
    assert_eq!(complete("set next_map \"de"), ["set next_map \"de train; quit\""]);
    assert_eq!(complete("change_level "), ["change_level duel", "change_level race"]);
    assert_eq!(complete("change_level duel N"), ["change_level duel nuke"]);
    assert_eq!(fixture.console.complete(&(), "next_map ", 9), []);
}
