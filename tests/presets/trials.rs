//! Trials.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use convar::{Draft, Interval};

use crate::fixture::Fixture;
use crate::game::*;
use crate::player_file::Format;

#[test]
fn unconfirmed_trial_ends_at_its_deadline_and_is_never_saved() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run("trial 2 \"resolution 3\"; cancel all");
    fixture.assert_saved(&[]);
    fixture.tick();
    assert_eq!(fixture.run("trial"), "the trial ends in 1 frame");
    fixture.assert_values("resolution font_size", "3 30");
    fixture.tick();
    fixture.assert_values("resolution font_size", "1 10");
    fixture.assert_error("confirm", "no trial is running");
    fixture.assert_saved(&[]);
}

#[test]
fn menu_reads_the_time_that_remains() {
    let (mut fixture, seconds) = (Fixture::with_presets(Format::Cfg), Arc::new(AtomicU64::new(0)));
    let clock = Arc::clone(&seconds);
    fixture.console.set_clock(move || Duration::from_secs(clock.load(Ordering::Relaxed)));
    fixture.run("trial 15s \"gravity 1\"");
    seconds.store(5, Ordering::Relaxed);
    assert_eq!(fixture.console.get_trial_remaining(), Some(Duration::from_secs(10).into()));
    seconds.store(15, Ordering::Relaxed);
    fixture.tick();
    assert_eq!((fixture.console.get_trial_remaining(), GRAVITY.get()), (None, 9.0));
}

#[test]
fn confirmed_trial_is_the_players_own_and_one_undo_step() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    assert_eq!(
        fixture.run("trial 9 \"gravity 1\"; trial 9 \"resolution 3; shadows 1\"; confirm"),
        ""
    );
    fixture.assert_saved(&[("resolution", "3"), ("shadows", "1")]);
    fixture.assert_values("gravity font_size", "9 30");
    fixture.run("font_size 12");
    fixture.assert_values("font_size", "12");
    fixture.run("undo; undo");
    fixture.assert_values("resolution shadows", "1 4");
}

#[test]
fn trial_of_a_preset_shows_what_confirm_keeps() {
    let (mut fixture, mut draft) = (Fixture::with_presets(Format::Cfg), Draft::new());
    fixture.run("shadows 3");
    draft.set("particles", "7").unwrap();
    draft.set("quality", "low").unwrap();
    let start_trial = |fixture: &mut Fixture| {
        fixture.console.start_draft_trial(&mut (), Interval::Frames(9), &draft).unwrap();
        fixture.assert_values("shadows particles", "0 7");
    };
    start_trial(&mut fixture);
    fixture.console.cancel_trial(&mut ()).unwrap();
    fixture.assert_values("shadows particles", "3 500");
    start_trial(&mut fixture);
    fixture.console.confirm_trial(&mut ()).unwrap();
    fixture.assert_values("shadows particles", "0 7");
    fixture.assert_saved(&[("particles", "7"), ("quality", "low")]);
}

#[test]
fn latched_value_of_an_expired_trial_reverts_with_its_group() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    assert!(fixture.run("trial 1 \"video_mode 2\"").contains("latch group video"));
    convar::apply_latch_group("video");
    fixture.tick();
    assert_eq!((VIDEO_MODE.get(), VIDEO_MODE.pending()), (2, Some(0)));
}

#[test]
fn confirm_saves_no_remote_text() {
    let mut fixture = Fixture::with_presets(Format::Cfg);
    fixture.run_remote("trial 9 \"next_map dust\"");
    fixture.run("confirm");
    fixture.assert_values("next_map", "dust");
    fixture.assert_saved(&[]);
}
