//! Drafts and latch groups.

use convar::{Draft, ErrorKind, PendingChanges};

use crate::fixture::Fixture;
use crate::game::*;
use crate::player_file::Format;

#[test]
fn draft_validates_at_once_and_changes_nothing_before_apply() {
    let (fixture, mut draft) = (Fixture::with_presets(Format::Cfg), Draft::new());
    let results = [draft.set("shadows", "9"), draft.set("noclip", "1"), draft.set("shadoes", "1")];
    let kinds = results.map(|result| result.unwrap_err().kind());
    assert_eq!(kinds, [ErrorKind::Value, ErrorKind::Denied, ErrorKind::UnknownName]);
    assert_eq!(draft.set_value(&SHADOWS, 9).unwrap_err().place(), Some("shadows"));
    assert!(draft.is_empty());
    draft.set_value(&SHADOWS, 1).unwrap();
    draft.set("password", "hunter2").unwrap();
    assert_eq!((draft.get_value(&SHADOWS), draft.get("gravity").unwrap()), (1, "9".into()));
    assert_eq!(draft.get("password").unwrap_err().kind(), ErrorKind::Denied);
    drop(draft);
    fixture.assert_values("shadows", "4");
}

#[test]
fn failed_apply_changes_nothing() {
    let (mut fixture, mut draft) = (Fixture::with_presets(Format::Cfg), Draft::new());
    fixture.run("shadows 3");
    draft.set("gravity", "1").unwrap();
    draft.set("quality", "low").unwrap();
    draft.set_value(&RESOLUTION, REJECTED_RESOLUTION).unwrap();
    assert_eq!(draft.apply().unwrap_err().kind(), ErrorKind::Panic);
    assert!(!draft.is_empty());
    fixture.assert_values("gravity shadows draw_distance", "9 3 1000");
    fixture.assert_saved(&[("shadows", "3")]);
}

#[test]
fn draft_previews_a_preset_and_keeps_its_own_deviations() {
    let (mut fixture, mut draft) = (Fixture::with_presets(Format::Cfg), Draft::new());
    fixture.run("shadows 3");
    draft.set("draw_distance", "50").unwrap();
    draft.choose_preset("quality", "low").unwrap();
    assert_eq!((draft.get_value(&SHADOWS), draft.get_value(&DRAW_DISTANCE)), (0, 200));
    assert!(!draft.get_preset_status("quality").unwrap().is_custom());
    draft.set("particles", "7").unwrap();
    assert_eq!(draft.get_preset_status("quality").unwrap().deviations, ["particles"]);
    assert!(draft.apply().unwrap().is_empty() && draft.is_empty());
    fixture.assert_saved(&[("particles", "7"), ("quality", "low")]);
}

#[test]
fn apply_reports_pending_changes_and_each_group_applies_alone() {
    let (mut fixture, mut draft) = (Fixture::with_presets(Format::Cfg), Draft::new());
    fixture.run("preset quality medium \"msaa 4\"");
    draft.set("video_mode", "2").unwrap();
    draft.set("quality", "medium").unwrap();
    let expected = PendingChanges::from([("", vec!["msaa"]), ("video", vec!["video_mode"])]);
    assert_eq!((draft.apply().unwrap(), convar::list_pending()), (expected.clone(), expected));
    convar::apply_latch_group("video");
    fixture.assert_values("video_mode msaa", "2 1");
    fixture.run("video_mode 3");
    convar::apply_latched();
    fixture.assert_values("video_mode msaa", "2 4");
    fixture.save_and_restart();
    fixture.assert_values("video_mode", "3");
}

#[test]
fn latched_selector_switches_with_its_group_and_keeps_a_later_deviation() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run("preset video_mode 2 \"shadows 1; gravity 1\"; shadows 3; video_mode 2; gravity 5");
    fixture.assert_values("shadows", "4");
    convar::apply_latch_group("video");
    fixture.assert_values("shadows gravity", "1 5");
}
